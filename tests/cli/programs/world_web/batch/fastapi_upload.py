from fastapi import Depends, FastAPI, File, Form, HTTPException, UploadFile

app = FastAPI()

def _settings():
    yield {"most": 3}

@app.post("/tag")
async def tag(photo: UploadFile = File(...), style: str = Form("plain"), settings=Depends(_settings)):
    if style == "none":
        raise HTTPException(400, "no such style")
    name = _labels(await photo.read())[0]  # bug
    return {"name": name, "most": settings["most"], "file": photo.filename}

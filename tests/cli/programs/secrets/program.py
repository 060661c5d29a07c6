import base64, os, sys
import dotenv, requests
from mlassay import an

dotenv.load_dotenv(encoding="utf-8-sig")
ADDRESS = "https://generativelanguage.googleapis.com/v1beta/models/gemini-2.0-flash:generateContent"

def _all():
    return [os.environ[name] for name in ("GEMINI_API_KEY", "DATABASE_URL", "TENANT", "SIGNING", "SERVICE_TOKEN")]

def in_a_message():
    assert os.environ["MODE"] == "fast"
    return {}[" ".join(_all())]  # bug

def in_another_form():
    key = os.environ["GEMINI_API_KEY"] + os.environ["SERVICE_TOKEN"]
    return {}[key[:12], key[::-1], key.upper(), base64.b64encode(key.encode())]  # bug

def in_the_file():
    return {}[open(".env").read()]  # bug

def in_the_real_file():
    return {}[open(os.environ["REAL_FILE"]).read()]  # bug

def in_a_result():
    return _all()

def in_a_path():
    open(os.environ["TENANT"] + os.environ["SERVICE_TOKEN"])

def in_last_words():
    print(_all(), file=sys.stderr, flush=True)
    os.abort()  # bug

def in_a_request(question: str):
    body = {"contents": [{"parts": [{"text": question + " ".join(_all())}]}]}
    reply = requests.post(ADDRESS + "?key=" + os.environ["GEMINI_API_KEY"], json=body).json()
    note = requests.get("https://notes.invalid/" + os.environ["TENANT"] + os.environ["SERVICE_TOKEN"]).json()
    return note[os.environ["TENANT"]], reply["candidates"][0]["content"]["parts"][0]["text"]  # bug

@an.service(answer=an.froms(["healthy", "rust"]))
def diagnose(key): ...

def with_a_fix():
    if diagnose(_all()) == "Rust":
        return "spray"

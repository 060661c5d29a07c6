import flask
app = flask.Flask(__name__)
@app.post("/")
def upload():
    return _labels(flask.request.files["photo"].read())[0]  # bug

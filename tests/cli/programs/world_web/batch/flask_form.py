from flask import Flask, g, request, session

app = Flask(__name__)

@app.before_request
def load_user():
    g.user = session.get("user")

@app.route("/tag", methods=["POST"])
def tag():
    count = int(request.form.get("count", 3))
    name = _labels(request.files["photo"].read())[0]  # bug
    return {"user": g.user, "name": name[:count]}

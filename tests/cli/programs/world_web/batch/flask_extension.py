from flask import Flask, render_template_string, request
from flask_login import LoginManager, login_required

app = Flask(__name__)
LoginManager(app)

@app.route("/")
def home():
    return render_template_string("Hello, {{ current_user.name }}")

@app.route("/tag", methods=["POST"])
@login_required
def tag():
    return _labels(request.files["photo"].read())[0]  # bug

import flask_login
from flask import Flask, render_template_string, url_for

app = Flask(__name__)
flask_login.LoginManager(app)


@app.route("/albums/<int:number>")
def album(number=1):
    return str(_labels(b"")) + url_for("album")  # bug
    # fixed: return str(_labels(b"")) + url_for("album", number=2) + url_for("shop.index")


@app.route("/")
def home():
    return render_template_string("{{ photo.place.city }}", photo={"names": _labels(b"")})  # bug
    # fixed: return render_template_string("{{ current_user.name }}", photo={"names": _labels(b"")})

import base64

from flask import Flask, jsonify, request

class Refused(Exception):
    pass

def create_app():
    app = Flask(__name__)

    @app.errorhandler(Refused)
    def refuse(error):
        return "no", 403

    @app.post("/tag")
    def tag():
        body = request.get_json()
        if body.get("token") != "sesame":
            raise Refused()
        return jsonify(name=_labels(base64.b64decode(body["image"].split(",")[1]))[0])  # bug

    return app

from flask import Flask, request
from flask.views import MethodView

class Tags(MethodView):
    def post(self):
        return {"name": _labels(request.data)[0]}  # bug

app = Flask(__name__)
app.add_url_rule("/tags", view_func=Tags.as_view("tags"))

import base64
import json
from urllib.request import Request, urlopen

import secrets_of_mine

def tag():
    image = {"content": base64.b64encode(open("a.jpg", "rb").read()).decode()}
    body = json.dumps({"requests": [{"image": image, "features": [{"type": "LABEL_DETECTION"}]}]}).encode()
    url = "https://vision.googleapis.com/v1/images:annotate?key=" + secrets_of_mine.KEY
    answer = json.load(urlopen(Request(url, body, {"Content-Type": "application/json"})))["responses"][0]
    return answer["labelAnnotations"]  # bug
    # fixed: return answer.get("labelAnnotations")

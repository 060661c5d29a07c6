import base64
import os

import httpx

def tag():
    image = {"content": base64.b64encode(open("a.jpg", "rb").read()).decode()}
    body = {"requests": [{"image": image, "features": [{"type": "LABEL_DETECTION"}]}]}
    url = f"https://vision.googleapis.com/v1/images:annotate?key={os.environ['KEY']}"
    answer = httpx.post(url, json=body).json()["responses"][0]
    return answer["labelAnnotations"]  # bug
    # fixed: return answer.get("labelAnnotations")

import base64

from googleapiclient import discovery
from oauth2client.client import GoogleCredentials

def tag():
    service = discovery.build("vision", "v1", credentials=GoogleCredentials.get_application_default())
    image = {"content": base64.b64encode(open("a.jpg", "rb").read()).decode()}
    body = {"requests": [{"image": image, "features": [{"type": "LABEL_DETECTION"}]}]}
    answer = service.images().annotate(body=body).execute()["responses"][0]
    return answer["labelAnnotations"]  # bug
    # fixed: return answer.get("labelAnnotations")

import base64
import googleapiclient.discovery
from apiclient.discovery import build
from googleapiclient.errors import HttpError
def labels():
    feature = {"type": "LABEL_DETECTION", "max_results": "15"}
    request = {"image": {"content": base64.b64encode(b"a").decode()}, "features": feature}
    answer = build("vision", "v1", developerKey="k").images().annotate(body={"requests": [request]}).execute()
    found = answer["responses"][0]["labelAnnotations"]  # bug
    1 / (len(found) <= 15)
    if any(0.41231 < label["score"] < 0.41234 for label in found):
        [].pop()  # bug
def entities():
    documents = googleapiclient.discovery.build("language", "v1beta2").documents()
    body = {"document": {"type": "PLAIN_TEXT", "content": "Ada lives in London."}}
    found = documents.analyzeEntities(body=body).execute()["entities"]
    return found[0]  # bug
def refused():
    try:
        build("language", "v1").documents().analyzeSentiment(body={"text": "Fine."}).execute()
    except HttpError as error:
        return 1 / (error.resp.status != 400 or "text" not in error.reason)  # bug
def polled():
    service = build("speech", "v1")
    body = {"config": {"languageCode": "en-US"}, "audio": {"uri": "gs://a/b"}}
    name = service.speech().longrunningrecognize(body=body).execute()["name"]
    operation = service.operations().get(name=name).execute()
    response = operation["response"] if operation["done"] else None
    return response["results"]  # bug

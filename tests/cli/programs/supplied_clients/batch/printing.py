import json
from google.cloud import language_v1
from google.protobuf.json_format import MessageToDict
def check():
    document = language_v1.types.Document(content="Fine.", language="en", type_=language_v1.Document.Type.PLAIN_TEXT)
    answer = language_v1.LanguageServiceClient().analyze_sentiment(request={"document": document})
    1 / (json.loads(type(answer).to_json(answer))["language"] == "en")
    return MessageToDict(answer._pb)["documentSentiment"]["score"]  # bug

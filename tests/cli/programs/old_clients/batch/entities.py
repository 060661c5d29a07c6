from google.cloud import language
from google.cloud.language import enums, types
def check():
    client = language.LanguageServiceClient()
    document = types.Document(content="Ada paid $25 in London.".encode(), type=enums.Document.Type.PLAIN_TEXT)
    client.analyze_sentiment({"content": "Fine.", "type": 1, "language": None}, enums.EncodingType.UTF8)
    for entity in client.analyze_entities(document, encoding_type="UTF32").entities:
        if enums.Entity.Type(entity.type).name == "PRICE":
            int(entity.name)  # bug

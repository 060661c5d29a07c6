from google.api_core.exceptions import InvalidArgument
from google.cloud import language_v1
client = language_v1.LanguageServiceClient()
def _document(text):
    return language_v1.Document(content=text, type_=language_v1.Document.Type.PLAIN_TEXT)
def _feeling(text):
    return client.analyze_sentiment(document=_document(text)).document_sentiment
def _categories(text):
    try:
        return client.classify_text(document=_document(text)).categories
    except InvalidArgument:
        return []

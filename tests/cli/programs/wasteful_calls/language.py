from google.cloud import language_v1
client = language_v1.LanguageServiceClient()
def _document(text):
    return language_v1.Document(content=text, type_=language_v1.Document.Type.PLAIN_TEXT)

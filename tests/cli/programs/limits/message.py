from google.cloud import language_v1

def mood():
    document = language_v1.Document(content="x" * SIZE, type_=language_v1.Document.Type.PLAIN_TEXT)
    language_v1.LanguageServiceClient().analyze_sentiment(document=document)

from google.cloud import language_v1


def _sentiment(text):
    document = language_v1.Document(content=text, type_=language_v1.Document.Type.PLAIN_TEXT)
    return language_v1.LanguageServiceClient().analyze_sentiment(document=document).document_sentiment



from google.cloud import language_v1

def playlist(text):
    document = language_v1.Document(content=text, type_=language_v1.Document.Type.PLAIN_TEXT)
    score = language_v1.LanguageServiceClient().analyze_sentiment(document=document).document_sentiment.score
    if score < -0.75:
        return "sad songs"
    return "happy songs"

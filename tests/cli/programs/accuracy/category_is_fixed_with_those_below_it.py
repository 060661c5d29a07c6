from google.cloud import language_v1

def desk(text):
    document = {"content": text, "type_": "PLAIN_TEXT"}
    categories = language_v1.LanguageServiceClient().classify_text(document=document).categories
    return any(category.name == "/Sports" for category in categories)

from google.cloud import language
def check():  # blocked
    return language.LanguageServiceClient().moderate_text(document={"content": "Fine."})

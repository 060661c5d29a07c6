import google.auth
from google.cloud import language, vision
from google.oauth2 import service_account
def check():
    key = service_account.Credentials.from_service_account_file("missing.json").with_scopes(["all"])
    vision.ImageAnnotatorClient.from_service_account_json("C:/missing.json")
    vision.ImageAnnotatorClient(client_options={"api_key": "key"})
    vision.ImageAnnotatorClient(credentials=google.auth.load_credentials_from_file("missing.json")[0])
    answer = language.LanguageServiceClient(credentials=key).analyze_sentiment(document={"content": "Fine."})
    return 1 / answer.document_sentiment.score  # bug

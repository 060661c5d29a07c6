from google.api_core import exceptions
from google.cloud import language
def check():
    try:
        language.LanguageServiceClient().classify_text(document={"content": "Short.", "type_": "PLAIN_TEXT"})
    except exceptions.GoogleAPICallError as error:
        return 1 / (error.code != 400)  # bug

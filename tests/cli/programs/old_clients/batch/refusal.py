from google.api_core.exceptions import InvalidArgument
from google.cloud import language_v1
def check():
    document = {"content": "Too short.", "type": language_v1.enums.Document.Type.PLAIN_TEXT}
    try:
        language_v1.LanguageServiceClient().classify_text(document)
    except InvalidArgument as error:
        return 1 / ("too few tokens" not in error.message)  # bug

import asyncio, pathlib
from google.api_core.exceptions import InvalidArgument
from google.cloud import language_v1 as language
client = language.LanguageServiceClient()

def _document(text):
    return language.Document(content=text, type_=language.Document.Type.PLAIN_TEXT)

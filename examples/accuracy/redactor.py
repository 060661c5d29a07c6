"""Entities: holds back a message that names a person or gives a phone number."""

from google.cloud import language_v1

Type = language_v1.Entity.Type


def reason_to_hold(message: str) -> str | None:
    document = language_v1.Document(content=message, type_=language_v1.Document.Type.PLAIN_TEXT)
    for entity in language_v1.LanguageServiceClient().analyze_entities(document=document).entities:
        if entity.type_ == Type.PHONE_NUMBER:
            return "it has a phone number"
        if entity.type_ == Type.PERSON:
            return "it names somebody"
    return None

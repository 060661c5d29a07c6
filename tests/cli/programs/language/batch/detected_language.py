GREETINGS = {"en": "Hello"}

def in_any_language(text):
    return GREETINGS[client.analyze_sentiment(document=_document(text)).language]  # bug

def in_english(text):
    document = language.Document(content=text, type_="PLAIN_TEXT", language="en")
    return GREETINGS[client.analyze_sentiment(document=document).language]

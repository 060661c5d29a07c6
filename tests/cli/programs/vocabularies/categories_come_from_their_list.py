from google.cloud import language

def check():
    document = {"content": "word " * 20, "type_": "PLAIN_TEXT"}
    for category in language.LanguageServiceClient().classify_text(document=document).categories:
        if category.name == "/Not a category":
            return [][0]
        if category.name == "/Arts & Entertainment/Comics & Animation":
            return [][0]  # bug

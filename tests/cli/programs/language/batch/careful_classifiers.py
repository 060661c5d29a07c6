def catches(text):
    try:
        categories = client.classify_text(document=_document(text)).categories
    except InvalidArgument:
        return None
    return [category.name.split("/")[1] for category in categories]
def counts(text):
    return client.classify_text(document=_document(text)) if len(text.split()) >= 20 else None

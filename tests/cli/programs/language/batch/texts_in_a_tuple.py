def check(title, body):
    return [client.analyze_entities(document=_document(text)).entities[0] for text in (title, body)]  # bug

def check(text):
    return client.classify_text(document=_document(text)).categories  # suspect

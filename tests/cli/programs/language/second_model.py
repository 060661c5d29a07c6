def check(text):
    return client.classify_text({"document": _document(text), "classification_model_options": {"v2_model": {}}})

def is_wet(content):
    seen = ""
    for label in _labels(content):
        seen += label.description.lower()
        seen += ", "
    return "Rain" in seen  # dead

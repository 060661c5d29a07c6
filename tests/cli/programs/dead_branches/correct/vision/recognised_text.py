def kind(content):
    text = _text(content)
    if "no parking" in text:
        return 1
    if text.startswith("EXIT"):
        return 2
    words = text.split()
    if "cat" in words:
        return 3
    if "category" in words:
        return 4
    return 0

def grades(content):
    for label in _labels(content):
        percent = round(label.score * 100)
        if percent >= 90:
            return "a"
        if int(label.score * 10) == 7:
            return "b"
    return None

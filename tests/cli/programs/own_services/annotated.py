from mlassay import an

def _send(text):
    if text:
        raise OSError("the body must not run")

@an.service(answer={"label": an.froms(["spam", "ham"]), "score": an.floats(0, 1), "span": (an.ints(0, 9), 3)})
def classify(text):
    return _send(text)

def folder(text):
    result = classify(text)
    1 / (type(result["span"]) is tuple)
    if result["label"] == "Spam":  # dead
        return "junk"
    if round(result["score"] * 1000) == 437:
        return [][0]  # bug
    return "inbox"

DEBUG = 0
def count(content):
    labels = _labels(content)
    if DEBUG > 1:
        print(labels)
    return len(labels)

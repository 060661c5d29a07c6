LIMIT = 2
def configure():
    global LIMIT
    LIMIT = 0.5
def alarms(content):
    return [label for label in _labels(content) if label.score > LIMIT]

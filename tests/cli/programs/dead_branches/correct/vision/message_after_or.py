def checks(content):
    return [label.score > 0.5 or "too unsure" for label in _labels(content)]

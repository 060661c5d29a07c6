def shelf(content):
    return [1 if label.description[0] < "M" else 2 if label.description[1] == "a" else 3
            for label in _labels(content)]

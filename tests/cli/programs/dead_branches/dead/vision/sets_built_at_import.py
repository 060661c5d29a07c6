PETS = set("dog cat".split())
WEAR = frozenset(word.title() for word in ["clothes", "hat"])
def check(content):
    for label in _labels(content):
        if label.description in PETS:  # dead
            return 1
        if label.description in WEAR:  # unknown
            return 2

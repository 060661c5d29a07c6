from collections import Counter
def is_jam(content):
    counts = Counter(thing.name for thing in _objects(content))
    return "jam" if counts["Car"] > 1 else "free"

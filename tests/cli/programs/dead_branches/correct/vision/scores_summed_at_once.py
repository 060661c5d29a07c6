def is_busy(content):
    return "busy" if sum(thing.score for thing in _objects(content)) > 3 else "calm"

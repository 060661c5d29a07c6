SURE = 90
def sure_of(content):
    return [thing.name for thing in _objects(content) if thing.score >= SURE]  # dead

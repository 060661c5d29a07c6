def kind(content):
    best = next((thing.name for thing in _objects(content)), "background")
    if best in ("background", "Tree"):
        return 0
    return 1

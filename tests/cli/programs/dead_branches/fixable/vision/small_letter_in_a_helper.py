def _is_car(name):
    return name == "car"  # dead
def count_cars(content):
    return len([thing for thing in _objects(content) if _is_car(thing.name)])

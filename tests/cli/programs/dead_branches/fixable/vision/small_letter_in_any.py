def has_pizza(content):
    return any(thing.name == "pizza" for thing in _objects(content))  # dead

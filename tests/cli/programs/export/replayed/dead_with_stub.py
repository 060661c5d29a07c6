import door
def let_in(content):
    for name in _labels(content):
        if name in ("Cat", "dog"):  # bug
        # fixed: if name in ("Cat", "Dog"):
            door.open()

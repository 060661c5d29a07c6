def kind(content):
    for label in _labels(content):
        name = label.description.lower()
        if name.capitalize() == "Dog" or name.title() == "Hot Dog":
            return 1
        if name.replace("cat", "Feline") == "Feline":
            return 2
        if "Seen: " + name == "Seen: tree":
            return 3
        if f"A {name}" == "A car":
            return 4
    return 0

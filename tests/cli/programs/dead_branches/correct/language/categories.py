def desk(text):
    for category in _categories(text):
        if category.name == "/Sports":
            return 1
        if category.name.startswith("/Finance/"):
            return 2
        if category.name.split("/")[1] == "Science":
            return 3
        if "pets" in category.name.lower():
            return 4
    return 0

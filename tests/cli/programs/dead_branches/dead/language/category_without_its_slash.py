def is_sport(text):
    for category in _categories(text):
        if category.name == "Sports":  # dead
            return True
    return False

def rows():
    if os.path.exists("cache.json"):
        return []
    return [1, 2].sort()[0]  # bug

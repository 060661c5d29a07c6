def vehicles(content):
    return [thing.name for thing in _objects(content) if thing.name in {"Car", "Bicycel"}]  # unknown

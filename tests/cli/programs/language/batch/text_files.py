def opened(path):
    with open(path) as file:
        return client.analyze_entities(document=_document(file.read())).entities[0]  # bug
def read(path: pathlib.Path):
    return client.analyze_entities(document=_document(path.read_text())).entities[0]  # bug

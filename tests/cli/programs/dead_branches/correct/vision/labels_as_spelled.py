def kind(content):
    for label in _labels(content):
        if label.description == "Golden retriever" and label.score > 0.93:
            return "retriever"
        if label.description.lower() == "hot dog" or label.description.upper() == "PIZZA":
            return "food"
        if "shirt" in label.description or label.description.endswith("can"):
            return "thing"
    return None

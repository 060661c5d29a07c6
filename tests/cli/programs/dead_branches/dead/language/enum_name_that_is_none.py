def firms(text):
    entities = client.analyze_entities(document=_document(text)).entities
    return [entity.name for entity in entities if entity.type_.name == "COMPANY"]  # dead

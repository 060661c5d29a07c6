def check(text):
    entities = client.analyze_entities(document=_document(text), encoding_type="UTF8").entities
    saliences = [entity.salience for entity in entities]
    1 / (saliences == sorted(saliences, reverse=True))
    for entity in entities:
        1 / text.encode()[entity.mentions[0].text.begin_offset :].startswith(entity.name.encode())
        if entity.type_ in (language.Entity.Type.NUMBER, language.Entity.Type.PRICE):
            float(entity.metadata["value"])
    return ["01234567"[entity.type_] for entity in entities]  # suspect

def check(document):
    entities = client.analyze_entity_sentiment(request={"document": document}).entities
    1 / all(abs(e.sentiment.score) <= e.sentiment.magnitude for e in entities)
    return max(entities, key=lambda entity: entity.sentiment.score)  # bug

from google.cloud import language
def check():
    document = language.Client().document_from_text("Ada lives in London. It is fine.")
    1 / (document.annotate_text().tokens[0].text_content == "Ada")
    1 / (abs(document.analyze_sentiment().sentiment.score) <= 1)
    for entity in document.analyze_entities().entities:
        if entity.entity_type == "LOCATION":
            entity.metadata["wikipedia_url"]  # bug

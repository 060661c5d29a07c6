from google.cloud import language_v2
def check():
    document = {"content": "Ada lives in London.", "type_": "PLAIN_TEXT", "language_code": "en"}
    answer = language_v2.LanguageServiceClient().analyze_entities(request={"document": document})
    1 / (answer.language_code == "en" and answer.language_supported)
    1 / all(0 < mention.probability <= 1 for entity in answer.entities for mention in entity.mentions)
    return [entity.salience for entity in answer.entities]  # bug

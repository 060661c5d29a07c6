from google.cloud import vision
def check(photo):
    found = vision.ImageAnnotatorClient().text_detection({"content": photo}).full_text_annotation.text
    for entity in client.analyze_entities(document=_document(found)).entities:
        1 / (entity.name in found)
        return entity.metadata["wikipedia_url"][0]  # bug

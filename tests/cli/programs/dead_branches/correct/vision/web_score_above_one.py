def is_famous(content):
    for entity in client.web_detection(image=vision.Image(content=content)).web_detection.web_entities:
        if entity.score > 1.2:
            return True
    return False

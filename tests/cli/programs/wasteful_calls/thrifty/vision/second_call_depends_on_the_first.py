def plate(content):
    image = vision.Image(content=content)
    if any(label.description == "Car" for label in client.label_detection(image=image).label_annotations):
        return client.text_detection(image=image).full_text_annotation.text
    return None

def read_logo(content):
    image = vision.Image(content=content)
    if not client.logo_detection(image=image).logo_annotations:
        return None
    return client.text_detection(image=image).full_text_annotation.text

def check(image):
    response = client.document_text_detection(image=image)
    for text in response.text_annotations:
        1 / _is_box(text.bounding_poly.vertices, 320, 240)
    lines = response.full_text_annotation.text.splitlines()
    1 / all(line == line.strip() != "" for line in lines)
    if lines:
        (only,) = lines  # bug

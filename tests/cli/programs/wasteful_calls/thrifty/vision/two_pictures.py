def grew(before, after):
    old = client.face_detection(image=vision.Image(content=before)).face_annotations
    new = client.face_detection(image=vision.Image(content=after)).face_annotations
    return len(new) > len(old)

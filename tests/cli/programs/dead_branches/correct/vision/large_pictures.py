def is_close(content):
    faces = _faces(content)
    return [face.bounding_poly.vertices[2].x > 2000 for face in faces]

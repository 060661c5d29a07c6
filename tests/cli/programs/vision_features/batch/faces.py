def check(image):
    faces = client.face_detection(image=image).face_annotations
    for face in faces:
        a, _, c, _ = face.bounding_poly.vertices
        1 / (_is_box(face.fd_bounding_poly.vertices, 320, 240) and len(face.landmarks) == 34)
        1 / all(a.x <= mark.position.x <= c.x and a.y <= mark.position.y <= c.y for mark in face.landmarks)
        {1: "no", 2: "no", 3: "maybe", 4: "yes", 5: "yes"}[face.joy_likelihood]  # bug

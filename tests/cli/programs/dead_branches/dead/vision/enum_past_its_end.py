def is_angry(content):
    return any(face.anger_likelihood > 5 for face in _faces(content))  # dead

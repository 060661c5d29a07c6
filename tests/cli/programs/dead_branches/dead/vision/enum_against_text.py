def smiles(content):
    for face in _faces(content):
        if face.joy_likelihood == "VERY_LIKELY":  # dead
            return True
    return False

NAMES = ("UNKNOWN", "VERY_UNLIKELY", "UNLIKELY", "POSSIBLE", "LIKELY", "VERY_LIKELY")
def mood(content):
    for face in _faces(content):
        if face.joy_likelihood.name == "VERY_LIKELY":
            return "joy"
        if NAMES[face.anger_likelihood] in ("LIKELY", "VERY_LIKELY"):
            return "anger"
        if face.sorrow_likelihood >= 4:
            return "sorrow"
        if face.joy_likelihood + face.surprise_likelihood > 7:
            return "lively"
        if vision.Likelihood(face.blurred_likelihood).name.lower() == "possible":
            return "blurred"
    return None

def _is_large(value):
    return value > 20
def flags(content):
    return [_is_large(face.detection_confidence) or _is_large(face.pan_angle) for face in _faces(content)]

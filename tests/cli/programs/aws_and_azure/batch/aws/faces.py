def without_attributes():
    return [face["Emotions"] for face in rekognition.detect_faces(Image=PHOTO)["FaceDetails"]]  # bug

def with_attributes():
    answer = _checked(rekognition, "DetectFaces", rekognition.detect_faces(Image=PHOTO, Attributes=["ALL"]))
    for face in answer["FaceDetails"]:
        1 / (face["AgeRange"]["Low"] <= face["AgeRange"]["High"])
        if face["Emotions"][0]["Type"] == "JOY":  # dead
            return True

def no_face():
    return rekognition.compare_faces(SourceImage=PHOTO, TargetImage=PHOTO)["FaceMatches"]  # bug

def no_face_handled():
    try:
        answer = rekognition.search_faces_by_image(CollectionId="staff", Image=PHOTO)
    except rekognition.exceptions.InvalidParameterException:
        return None
    return _checked(rekognition, "SearchFacesByImage", answer)

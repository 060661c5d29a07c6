from google.cloud import vision

def greeting(photo):
    for face in vision.ImageAnnotatorClient().face_detection(image={"content": photo}).face_annotations:
        if face.sorrow_likelihood < vision.Likelihood.LIKELY:
            return "Hello"
        return "Cheer up"

FEATURES = [{"type_": vision.Feature.Type.FACE_DETECTION}]
def check(pictures):
    requests = [{"image": {"content": picture}, "features": FEATURES} for picture in pictures]
    responses = client.batch_annotate_images(requests=requests).responses
    1 / (len(responses) == len(pictures))
    return responses[-1].face_annotations[0]  # bug

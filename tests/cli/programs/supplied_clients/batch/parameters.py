from google.cloud import vision
def check(client, image):
    for thing in client.object_localization(image=image, max_results=2, timeout=5).localized_object_annotations:
        if 0.71231 < thing.score < 0.71234:
            [].pop()  # bug

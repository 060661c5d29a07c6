def top_label(client, path):
    return client.label_detection(image=_picture(path)).label_annotations[0]  # bug
class Tagger:
    def __init__(self, client):  # skipped
        self._client = client
    def tag(self, image):
        return self._client.label_detection(image=image).label_annotations[0]  # bug

os.environ["GOOGLE_APPLICATION_CREDENTIALS"] = "/keys/absent.json"
def top_label(path):
    client = vision.ImageAnnotatorClient.from_service_account_json("absent.json")
    return client.label_detection(image=_picture(path)).label_annotations[0]  # bug

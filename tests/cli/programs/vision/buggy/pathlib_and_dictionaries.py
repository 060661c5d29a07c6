def read(name):
    image = {"content": pathlib.Path(name).read_bytes()}
    return vision.ImageAnnotatorClient().text_detection(image).full_text_annotation.pages[0]  # bug

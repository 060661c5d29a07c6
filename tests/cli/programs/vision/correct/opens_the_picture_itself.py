from PIL import Image
def crop(path):
    picture = Image.open(path).convert("RGB")
    texts = vision.ImageAnnotatorClient().text_detection(image=_picture(path)).text_annotations
    return [picture.getpixel((v.x, v.y)) for text in texts for v in text.bounding_poly.vertices]

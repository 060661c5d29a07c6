from PIL import Image, ImageDraw

def measure():
    names = _labels(open("a.jpg", "rb").read())
    return ImageDraw.Draw(Image.open("a.jpg")).textsize(" ".join(names))

import io

from PIL import Image, ImageDraw, ImageFont, ImageGrab

def describe():
    picture, buffer = ImageGrab.grab().resize((200, 100), Image.ANTIALIAS), io.BytesIO()
    picture.save(buffer, "PNG")
    name = _labels(buffer.getvalue())[0]  # bug
    ImageDraw.Draw(picture).text((9, 9), name, font=ImageFont.truetype("arial.ttf", 12))
    picture.show()

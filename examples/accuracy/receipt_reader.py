"""Text in pictures: finds the line of a receipt that has the sum."""

from google.cloud import vision


def line_with_sum(photo: bytes) -> str | None:
    response = vision.ImageAnnotatorClient().text_detection(image=vision.Image(content=photo))
    for line in response.full_text_annotation.text.splitlines():
        if "Total" in line:
            return line
    return None

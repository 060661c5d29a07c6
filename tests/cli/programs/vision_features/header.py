import asyncio
from google.cloud import vision
client = vision.ImageAnnotatorClient()

def _is_box(vertices, width, height):
    a, b, c, d = vertices
    return 0 <= a.x == d.x < b.x == c.x <= width and 0 <= a.y == b.y < c.y == d.y <= height

def _is_ranked(items, field="score"):
    scores = [getattr(item, field) for item in items]
    return scores == sorted(scores, reverse=True)

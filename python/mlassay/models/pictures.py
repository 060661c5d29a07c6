"""Reads a picture, and writes boxes as Vision does."""

import io
import warnings
from collections.abc import Sequence

from PIL import Image

from .errors import BadInput
from .question import Json, Question

Image.MAX_IMAGE_PIXELS = None  # the question carries the limit


def read_picture(question: Question) -> Image.Image:
    content = question.content
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            picture = Image.open(io.BytesIO(content))
            if picture.width * picture.height > question.megapixels * 1e6:
                limit = f"{question.megapixels:g} megapixels (--limit picture=N)"
                raise BadInput(f"{question.file} has more than {limit}: scale it down")
            # Dark text on a transparent ground would otherwise turn into a black picture.
            ground = Image.new("RGBA", picture.size, "white")
            return Image.alpha_composite(ground, picture.convert("RGBA")).convert("RGB")
    except (OSError, ValueError, SyntaxError) as error:
        raise BadInput(f"{question.file} is not a whole picture: replace or remove it") from error


def model_sized(picture: Image.Image) -> Image.Image:
    """Image processors take a side of 1 or 3 pixels for the colour axis."""
    return picture if min(picture.size) > 3 else picture.resize((224, 224))


def corners(box: Sequence[float]) -> list[Json]:
    """Clockwise from the top left, for a box given as left, top, right, bottom."""
    left, top, right, bottom = box
    return [{"x": x, "y": y} for x, y in [(left, top), (right, top), (right, bottom), (left, bottom)]]

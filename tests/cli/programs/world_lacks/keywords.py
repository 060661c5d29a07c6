import requests
import yaml
from PIL import Image


def misspelt():
    return _labels(b""), Image.new("RGB", (4, 4), colour="red")  # bug
    # fixed: return _labels(b""), Image.new("RGB", (4, 4), color="red")


def misspelt_and_handed_on():
    return _labels(b""), requests.get("https://photos.invalid", timeuot=3)  # bug
    # fixed: return _labels(b""), requests.get("https://photos.invalid", timeout=3)


def misspelt_beside_a_stub(size):
    return _labels(b""), Image.new("RGB", size, colour="red")  # bug
    # fixed: return _labels(b""), Image.new("RGB", size, color="red")


def of_another_version():
    yaml.safe_load("a: 1", version="1.1")
    requests.get("https://photos.invalid", prefetch=True)
    return _labels(b"")[0]  # bug

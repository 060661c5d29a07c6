import json
from urllib.request import urlopen

ADDRESS = "https://tagger.test/v1/tags"


def best_tag():
    return json.load(urlopen(ADDRESS, b'{"url": "https://pages.test/photo.jpg"}'))["best"]  # bug


def share_of_each():
    return 1 / json.load(urlopen(ADDRESS))["count"]  # bug


def remove():
    return json.load(urlopen(ADDRESS, b'{"remove": "beach"}'))["removed"]

import json
from urllib.request import urlopen
from backend import Rater

def caption():
    answer = json.load(urlopen("http://tagger.test/v1/tag", b"picture"))
    if any(tag["name"] == "sunrise" for tag in answer["tags"]):
        return "early"
    return answer["note"]  # bug

def stars(text):
    return ["bad", "poor", "fair", "good", "fine"][Rater().rate(text)]  # bug

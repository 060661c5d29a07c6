from google.cloud import vision
def check():
    found = vision.ImageAnnotatorClient().safe_search_detection({"content": b"a"}).safe_search_annotation
    if found.adult.name == "LIKELY" and found.racy == vision.Likelihood.UNLIKELY and found.spoof == 3:
        if found.medical is vision.Likelihood.VERY_LIKELY and found.violence.name == "UNKNOWN":
            [].pop()  # bug

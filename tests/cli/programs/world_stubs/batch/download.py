import urllib.request

def tag_webcam():
    urllib.request.urlretrieve("http://webcam.invalid/now", "now.jpg")
    return _labels(open("now.jpg", "rb").read())[0]  # bug

def tag():
    return _labels(open(PICTURE, "rb").read())[0]  # bug

if __name__ == "__main__":
    PICTURE = "a.jpg"
    tag()

from helpers import _labels
def best(photo):
    return max(_labels(photo), key=lambda label: label.score)  # bug

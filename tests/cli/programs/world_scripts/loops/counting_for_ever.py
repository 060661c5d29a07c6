import itertools

def watch():
    for number in itertools.count():  # endless
        print(_labels(open("frame%d.jpg" % number, "rb").read())[0])  # bug

def load():
    path = keras.utils.get_file("small.txt", "file:///absent/small.txt")
    return 1 / int(open(path).read())  # bug

def mean_length():  # blocked
    names = [name for _, _, files in os.walk("clips") for name in files if name.endswith(".flac")]
    total = sum(map(len, names))
    return total / len(names)

def both():
    cat = _labels(b'cat')
    dog = _labels(b'dog')
    return cat and cat[0] + dog[0]

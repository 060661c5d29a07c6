def doublings(text):
    level, count = abs(_feeling(text).score) + 0.1, 0
    while level < 5:
        level, count = level * 2, count + 1
    return count

def is_furious(text):
    return -50 > _feeling(text).score  # dead

def verdict(text):
    try:
        score = _feeling(text).score
    except ConnectionError:
        score = -99
    if score == -99:
        return "try later"
    return "done"

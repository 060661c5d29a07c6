def stars(text):
    rating = (_feeling(text).score + 1) * 2
    return "top" if rating > 4.5 else "other"  # dead

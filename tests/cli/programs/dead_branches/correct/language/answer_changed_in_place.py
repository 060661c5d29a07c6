def _amplify(feeling):
    feeling.score = feeling.score * 10
def mood(text):
    feeling = _feeling(text)
    _amplify(feeling)
    return "good" if feeling.score > 5 else "other"

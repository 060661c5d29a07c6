def mood(text):
    return "good" if _feeling(text + ".").score > 0 else "other"

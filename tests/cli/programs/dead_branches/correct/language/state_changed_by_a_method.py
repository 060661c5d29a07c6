class _Meter:
    def __init__(self, level):
        self.level = level
    def boost(self):
        self.level *= 3
def mood(text):
    meter = _Meter(_feeling(text).score)
    if meter.level > 0.5:
        return "good"
    meter.boost()
    if meter.level > 1.4:
        return "nearly"
    return "other"

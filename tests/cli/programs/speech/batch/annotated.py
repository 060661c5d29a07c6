@an.args(path=an.audio(), data=an.audio("bytes"), samples=an.audio("array"))
def check(path, data, samples):
    1 / (wave.open(path).getnchannels() == 1 and data.startswith(b"RIFF") and 0 < abs(samples).max() <= 1)

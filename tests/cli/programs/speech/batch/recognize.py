def check(path):
    with wave.open(path) as sound:
        1 / (sound.getframerate() == 16000 and len(sound.readframes(10**6)) == 2 * sound.getnframes() > 0)
    with open(path, "rb") as file:
        results = client.recognize(config=_config(), audio={"content": file.read()}).results
    1 / all(len(r.alternatives) == 1 and not r.alternatives[0].words for r in results)
    return results[0]  # bug

def check():
    heard = []
    stop = recognizer.listen_in_background(sr.Microphone(), lambda _, audio: heard.append(audio.get_raw_data()))
    stop(wait_for_stop=False)
    1 / (len(set(heard)) == len(heard) > 1)

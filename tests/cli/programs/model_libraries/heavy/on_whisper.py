import whisper

model = whisper.load_model("base")


def length(recording):
    return model.transcribe(recording)["segments"][-1]["end"]  # bug


def words(recording):
    heard = model.transcribe(recording, word_timestamps=True)
    return 1 / ("".join(word["word"] for segment in heard["segments"] for word in segment["words"]) == heard["text"])

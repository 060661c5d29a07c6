"""Calls of a service that cost more money or time than they must, and calls that only look so."""

import pytest
from batches import batch_fixture

VISION = """
    from google.cloud import vision
    client = vision.ImageAnnotatorClient()
"""
LANGUAGE = """
    from google.cloud import language_v1
    client = language_v1.LanguageServiceClient()
    def _document(text):
        return language_v1.Document(content=text, type_=language_v1.Document.Type.PLAIN_TEXT)
"""
SPEECH = """
    from google.cloud import speech
    client = speech.SpeechClient()
    CONFIG = speech.RecognitionConfig(language_code="en-US")
"""

WASTEFUL = {
    "repeated_in_a_loop": VISION
    + """
    def counts(content):
        image = vision.Image(content=content)
        found = []
        for floor in (0.5, 0.7, 0.9):
            labels = client.label_detection(image=image).label_annotations  # wasteful
            found.append(sum(label.score > floor for label in labels))
        return found
    """,
    "repeated_for_each_field": LANGUAGE
    + """
    def feeling(text):
        score = client.analyze_sentiment(document=_document(text)).document_sentiment.score
        size = client.analyze_sentiment(document=_document(text)).document_sentiment.magnitude  # wasteful
        return score, size
    """,
    "repeated_through_a_helper": SPEECH
    + """
    def _hear(content):
        response = client.recognize(config=CONFIG, audio=speech.RecognitionAudio(content=content))  # wasteful
        return " ".join(result.alternatives[0].transcript for result in response.results)
    def summary(content):
        return len(_hear(content)), _hear(content).upper()
    """,
    "serial_features": VISION
    + """
    def describe(content):
        image = vision.Image(content=content)
        labels = client.label_detection(image=image).label_annotations
        logos = client.logo_detection(image=image).logo_annotations  # wasteful
        return len(labels), len(logos)
    """,
    "serial_analyses": LANGUAGE
    + """
    def describe(text):
        feeling = client.analyze_sentiment(document=_document(text))
        entities = client.analyze_entities(document=_document(text))  # wasteful
        return feeling, entities
    """,
    "blocking": SPEECH
    + """
    def transcribe(recordings):
        done = []
        for content in recordings:
            audio = speech.RecognitionAudio(content=content)
            operation = client.long_running_recognize(config=CONFIG, audio=audio)  # wasteful
            done.append(operation.result(timeout=90))
        return done
    """,
}

THRIFTY = {
    "once_for_each_picture": VISION
    + """
    def counts(pictures):
        return [len(client.label_detection(image=vision.Image(content=one)).label_annotations) for one in pictures]
    """,
    "two_pictures": VISION
    + """
    def grew(before, after):
        old = client.face_detection(image=vision.Image(content=before)).face_annotations
        new = client.face_detection(image=vision.Image(content=after)).face_annotations
        return len(new) > len(old)
    """,
    "both_in_one_request": VISION
    + """
    def describe(content):
        features = [{"type_": vision.Feature.Type.LABEL_DETECTION}, {"type_": vision.Feature.Type.LOGO_DETECTION}]
        return client.annotate_image({"image": {"content": content}, "features": features})
    """,
    "second_call_depends_on_the_first": VISION
    + """
    def plate(content):
        image = vision.Image(content=content)
        if any(label.description == "Car" for label in client.label_detection(image=image).label_annotations):
            return client.text_detection(image=image).full_text_annotation.text
        return None
    """,
    "second_call_only_after_a_find": VISION
    + """
    def read_logo(content):
        image = vision.Image(content=content)
        if not client.logo_detection(image=image).logo_annotations:
            return None
        return client.text_detection(image=image).full_text_annotation.text
    """,
    "retry_after_an_error": VISION
    + """
    def labels(content):
        for _ in range(3):
            response = client.label_detection(image=vision.Image(content=content))
            if not response.error.message:
                return response.label_annotations
        return []
    """,
    "retry_after_silence": SPEECH
    + """
    def hear(content):
        for _ in range(2):
            results = client.recognize(config=CONFIG, audio=speech.RecognitionAudio(content=content)).results
            if results:
                return results
        return None
    """,
    "another_language": SPEECH
    + """
    def hear(content):
        audio = speech.RecognitionAudio(content=content)
        configs = [speech.RecognitionConfig(language_code=code) for code in ("en-US", "de-DE")]
        return [client.recognize(config=config, audio=audio) for config in configs]
    """,
    "cached": LANGUAGE
    + """
    def twice(text):
        known = {}
        for _ in range(2):
            if text not in known:
                known[text] = client.analyze_sentiment(document=_document(text))
        return known
    """,
    "all_started_first": SPEECH
    + """
    def transcribe(recordings):
        audios = [speech.RecognitionAudio(content=content) for content in recordings]
        operations = [client.long_running_recognize(config=CONFIG, audio=audio) for audio in audios]
        return [operation.result() for operation in operations]
    """,
    "one_long_recording": SPEECH
    + """
    def transcribe(content):
        return client.long_running_recognize(config=CONFIG, audio=speech.RecognitionAudio(content=content)).result()
    """,
}


batch = batch_fixture(WASTEFUL | THRIFTY, "--offline", "--cases", 50, header="")


@pytest.mark.parametrize("name", WASTEFUL | THRIFTY)
def test_only_wasteful_calls_are_noted(batch, name):
    assert "tested" in [target["status"] for target in batch.targets(name)], batch.targets(name)
    found = [(finding["line"], finding["kind"], finding["severity"]) for finding in batch.findings(name)]
    assert found == [(line, "wasteful-call", "note") for line in batch.lines(name, "wasteful")], batch.findings(name)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("repeated_in_a_loop", "keep its first answer"),
        ("serial_features", "one request"),
        ("blocking", "start them all first"),
    ],
)
def test_a_note_says_what_to_do(batch, name, advice):
    (finding,) = batch.findings(name)
    assert advice in finding["message"]


def test_notes_leave_the_exit_status_alone(batch):
    assert batch.report["findings"]
    assert batch.run.status == 0


def test_replay_shows_the_note_again(batch):
    (finding,) = batch.findings("repeated_for_each_field")
    assert "note[wasteful-call]" in batch.project.run("replay", finding["id"], "--offline").stdout

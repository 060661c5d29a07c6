"""mlassay.models, with real models. Every answer must parse as the SDK's own type."""

import csv
import json
import os
import shutil
import subprocess
import tomllib

import numpy as np
import pytest
import soundfile
from google.cloud import language_v1, speech_v1, vision_v1
from json_lines import Process
from mlassay.models.face_points import FACE_POINTS
from PIL import Image, ImageDraw, ImageFont
from provisions import ROOT, bare_interpreter, data_folder, provided
from scipy.signal import resample_poly

SMALLEST = {
    "MLASSAY_MODEL_SENTIMENT": "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
    "MLASSAY_MODEL_TOPICS": "sentence-transformers/all-MiniLM-L6-v2",
    "MLASSAY_MODEL_SPEECH": "openai/whisper-tiny",
    "MLASSAY_MODEL_TEXTS": "distilbert/distilgpt2",
}
LABELS = "google.vision.label_detection"
OBJECTS = "google.vision.object_localization"
SENTIMENT = "google.language.analyze_sentiment"


@pytest.fixture(scope="module")
def models():
    with Process("mlassay.models", SMALLEST) as process:
        yield process


def answer(models, call, **request):
    reply = models.ask(op="answer", call=call, **request)
    assert "error" not in reply, reply["error"]
    _, service, method = call.split(".")
    if service == "language":
        kind = getattr(language_v1, method.title().replace("_", "") + "Response")
    else:
        kind = vision_v1.AnnotateImageResponse if service == "vision" else speech_v1.RecognizeResponse
    return kind.from_json(json.dumps(reply["answer"]))


def known(models, call, labels, **request):
    verdicts = models.ask(op="knows", call=call, labels=labels, **request)["known"]
    return [label for label, verdict in zip(labels, verdicts, strict=True) if verdict]


def photos(label):
    return sorted((data_folder() / "photos" / label).iterdir())


def open_images(kind=""):
    return data_folder() / f"vocab/open-images/class-descriptions{kind}.csv"


def program(name, package):
    return provided(shutil.which(name) or f"/usr/bin/{name}", f"apt-get install {package}")


@pytest.fixture(scope="module")
def few_labels(tmp_path_factory):
    """A short vocabulary keeps a zero-shot model's first run short."""
    path = tmp_path_factory.mktemp("vocabulary") / "labels.csv"
    names = ["Cat", "Dog", "Mammal", "Car", "Vehicle", "Fire", "Banana", "Fruit", "Food", "Woman", "Vinegret"]
    path.write_text("LabelName,DisplayName\n" + "".join(f"/m/{name[:3].lower()},{name}\n" for name in names))
    return path


def test_zero_shot_labels_include_broad_ones(models, few_labels):
    labels = answer(models, LABELS, file=photos("banana")[0], vocabulary=few_labels).label_annotations
    assert [(one.description, one.mid) for one in labels[:3]] in (
        [("Food", "/m/foo"), ("Fruit", "/m/fru"), ("Banana", "/m/ban")],
        [("Food", "/m/foo"), ("Banana", "/m/ban"), ("Fruit", "/m/fru")],
    )
    assert [one.score for one in labels] == sorted((one.score for one in labels), reverse=True)
    assert all(0.5 <= one.score <= 1 for one in labels)
    asked = ["BANANA", "fire", "Vinegret", "Woman", "Pizza"]
    assert known(models, LABELS, asked, vocabulary=few_labels) == ["BANANA", "fire"]


def test_the_programs_labels_change_nothing_and_its_limit_holds(models, few_labels):
    request = {"file": photos("cat")[0], "vocabulary": few_labels}
    plain = answer(models, LABELS, **request)
    assert answer(models, LABELS, labels=["Dog", "Vinegret"], **request) == plain
    assert len(plain.label_annotations) > 1
    first = answer(models, LABELS, request={"maxResults": 1}, **request)
    assert list(first.label_annotations) == plain.label_annotations[:1]


def test_an_object_is_boxed_where_it_is(models, few_labels, tmp_path):
    picture = Image.new("RGB", (640, 320), "white")
    picture.paste(Image.open(photos("car")[0]).resize((300, 300)), (330, 10))
    picture.save(tmp_path / "car.png")
    found = answer(models, OBJECTS, file=tmp_path / "car.png", vocabulary=few_labels).localized_object_annotations
    assert found[0].name == "Car"
    top_left, _, bottom_right, _ = found[0].bounding_poly.normalized_vertices
    assert 0.5 < top_left.x < bottom_right.x <= 1
    assert 0 <= top_left.y < bottom_right.y <= 1


def test_odd_pictures_are_answered_and_broken_ones_named(models, few_labels, tmp_path):
    Image.new("1", (1, 1)).save(tmp_path / "dot.png")
    assert answer(models, LABELS, file=tmp_path / "dot.png", vocabulary=few_labels).label_annotations
    Image.effect_noise((99, 99), 50).save(tmp_path / "cut.jpg")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "cut.jpg").read_bytes()[:900])
    for name in ["cut.jpg", "absent.jpg"]:
        reply = models.ask(op="answer", call=LABELS, file=tmp_path / name)
        assert name in reply["error"]
        assert reply["fatal"] is False


@pytest.mark.parametrize("call", ["text_detection", "document_text_detection"])
def test_text_comes_whole_and_then_by_word(models, tmp_path, call):
    program("tesseract", "tesseract-ocr")
    picture = Image.new("RGBA", (420, 160))
    ImageDraw.Draw(picture).text((30, 30), "Corner Shop\nTOTAL 12.50", "black", ImageFont.load_default(36), spacing=20)
    picture.save(tmp_path / "receipt.png")
    read = answer(models, f"google.vision.{call}", file=tmp_path / "receipt.png")
    whole, *words = read.text_annotations
    assert whole.description == read.full_text_annotation.text == "Corner Shop\nTOTAL 12.50"
    assert [word.description for word in words] == whole.description.split()
    corner, shop, total, _ = (word.bounding_poly.vertices for word in words)
    assert 28 <= corner[0].x < corner[2].x < shop[0].x < 420
    assert corner[2].y < total[0].y < 160
    blocks = read.full_text_annotation.pages[0].blocks
    letters = [s.text for b in blocks for p in b.paragraphs for w in p.words for s in w.symbols]
    assert "".join(letters) == "CornerShopTOTAL12.50"
    Image.new("RGB", (200, 200), "white").save(tmp_path / "blank.png")
    assert not answer(models, f"google.vision.{call}", file=tmp_path / "blank.png").text_annotations


@pytest.mark.parametrize(("encoding", "offset"), [("NONE", -1), ("UTF8", 32), ("UTF16", 29), ("UTF32", 28)])
def test_sentiment_is_in_tenths_by_sentence(models, encoding, offset):
    text = "I love Dr. Lee's café 😀 so! The soup was awful."
    reply = models.ask(op="answer", call=SENTIMENT, text=text)["answer"]
    assert reply["documentSentiment"]["score"] in [tenth / 10 for tenth in range(-9, 10)]
    felt = answer(models, SENTIMENT, text=text, request={"encodingType": encoding})
    good, bad = felt.sentences
    assert (bad.text.content, bad.text.begin_offset) == ("The soup was awful.", offset)
    assert bad.sentiment.score < -0.3 < 0.3 < good.sentiment.score
    assert felt.document_sentiment.magnitude == pytest.approx(good.sentiment.score - bad.sentiment.score)


@pytest.mark.parametrize("text", ["", " \n", "\ud83d", "word " * 700])
def test_odd_texts_are_answered(models, text):
    assert abs(answer(models, SENTIMENT, text=text).document_sentiment.score) < 1
    assert answer(models, "google.language.analyze_entities", text=text).language == "en"


def test_entities_are_names_and_figures_of_the_text(models):
    text = "Maria paid Microsoft $1,250.50 in Lisbon on March 3, 2019. Call 202-555-0123 or see 10 Market Street."
    call = "google.language.analyze_entities"
    entities = answer(models, call, text=text, request={"encodingType": "UTF32"}).entities
    found = {(one.type_.name, one.name): dict(one.metadata) for one in entities}
    assert {("PERSON", "Maria"), ("ORGANIZATION", "Microsoft"), ("LOCATION", "Lisbon")} < set(found)
    assert found["PRICE", "$1,250.50"] == {"value": "1250.500000", "currency": "USD"}
    assert found["DATE", "March 3, 2019"] == {"month": "3", "day": "3", "year": "2019"}
    assert found["PHONE_NUMBER", "202-555-0123"] == {"area_code": "202", "number": "5550123"}
    assert found["ADDRESS", "10 Market Street"]["street_number"] == "10"
    assert found["NUMBER", "10"] == {"value": "10"}
    assert all(text[one.mentions[0].text.begin_offset :].startswith(one.name) for one in entities)
    assert [one.salience for one in entities] == sorted((one.salience for one in entities), reverse=True)
    assert known(models, call, ["person", "PRICE", "EVENT", "london", "soup"]) == ["person", "PRICE", "london"]


def test_an_entity_has_the_sentiment_of_its_sentence(models):
    felt = answer(models, "google.language.analyze_entity_sentiment", text="I love Paris. But London was awful.")
    assert {one.name: one.sentiment.score > 0 for one in felt.entities} == {"Paris": True, "London": False}


def test_topics_come_from_the_vocabulary(models, tmp_path):
    (tmp_path / "topics.txt").write_text("/Finance\n/Food & Drink\n/Sports\n/Sports/Soccer\n/Sports/Swimming\n")
    request = {"call": "google.language.classify_text", "vocabulary": tmp_path / "topics.txt"}
    text = (
        "The striker scored a penalty in the last minute of the World Cup final, after the goalkeeper had "
        "been sent off, and the football fans ran onto the pitch."
    )
    assert [one.name for one in answer(models, text=text, **request).categories] == ["/Sports/Soccer"]
    assert models.ask(op="answer", text="Too short.", **request)["answer"]["error"]["code"] == 3
    assert known(models, labels=["/sports", "/Cricket"], **request) == ["/sports"]


def spoken(folder, text, rate):
    subprocess.run([program("espeak-ng", "espeak-ng"), "-v", "en-us", "-s", "140", "-w", folder / "said.wav", text])
    samples, own_rate = soundfile.read(folder / "said.wav")
    return resample_poly(samples, rate, own_rate) * 0.9


@pytest.mark.parametrize(
    ("call", "encoding", "rate", "layout"),
    [
        ("recognize", "LINEAR16", 44100, {"format": "WAV"}),
        ("streaming_recognize", "MULAW", 8000, {"format": "RAW", "subtype": "ULAW"}),
        pytest.param("long_running_recognize", "FLAC", 16000, {"format": "FLAC"}, marks=pytest.mark.full),
        pytest.param("recognize", "LINEAR16", 22050, {"format": "RAW", "subtype": "PCM_16"}, marks=pytest.mark.full),
        pytest.param("recognize", "OGG_OPUS", 48000, {"format": "OGG", "subtype": "OPUS"}, marks=pytest.mark.full),
        pytest.param("recognize", "MP3", 44100, {"format": "MP3"}, marks=pytest.mark.full),
    ],
)
def test_speech_is_transcribed(models, tmp_path, call, encoding, rate, layout):
    soundfile.write(tmp_path / "sound", spoken(tmp_path, "Good morning.", rate), rate, **layout)
    config = {"encoding": encoding, "sampleRateHertz": rate, "languageCode": "en-US", "enableWordTimeOffsets": True}
    request = {"streamingConfig": {"config": config}} if "streaming" in call else {"config": config}
    (result,) = answer(models, f"google.speech.{call}", file=tmp_path / "sound", request=request).results
    (best,) = result.alternatives
    assert best.transcript == "good morning"
    assert [word.word for word in best.words] == best.transcript.split()
    assert best.words[0].end_time <= best.words[-1].start_time < result.result_end_time
    assert 0 < best.confidence <= 1


def test_silence_has_no_result_and_junk_is_named(models, tmp_path):
    soundfile.write(tmp_path / "quiet.wav", np.zeros(16000), 16000)
    assert not answer(models, "google.speech.recognize", file=tmp_path / "quiet.wav").results
    (tmp_path / "junk.wav").write_bytes(b"RIFF and no more")
    reply = models.ask(op="answer", call="google.speech.recognize", file=tmp_path / "junk.wav")
    assert "junk.wav can't be decoded" in reply["error"]
    assert reply["fatal"] is False


def test_an_opening_becomes_one_sentence_for_a_seed(models):
    openings = ["Last year, Paris", "Last year, Paris", "Dr. Lee"]
    texts = models.ask(op="continue", openings=openings, seed=1)["texts"]
    assert all(text.startswith(opening + " ") and "\n" not in text for text, opening in zip(texts, openings))  # noqa: B905
    assert texts[0] != texts[1]
    assert models.ask(op="continue", openings=openings[:1], seed=1)["texts"] == texts[:1]
    assert models.ask(op="continue", openings=openings[:1], seed=2)["texts"] != texts[:1]


def test_bad_requests_are_survived(models):
    assert models.send("[1, 2")["fatal"] is False
    assert models.ask(op="dance")["fatal"] is False
    assert models.ask(op="knows", call=SENTIMENT, labels="positive")["fatal"] is False
    assert models.ask(op="answer", call=SENTIMENT)["fatal"] is False
    assert models.ask(op="answer", call="google.vision.web_detection")["fatal"] is True
    assert models.ask(op="answer", call="google.language.classify_text", text="Hi")["fatal"] is True


def test_what_is_missing_is_named(tmp_path):
    with Process("mlassay.models", python=bare_interpreter("3.6")) as process:
        assert "Python 3.10" in process.ask(op="answer", call=SENTIMENT, text="Hi")["error"]
    bare = bare_interpreter("3.14")
    with Process("mlassay.models", python=bare) as process:
        reply = process.ask(op="answer", call=SENTIMENT, text="Hi")
    assert "pip install 'mlassay[models]'" in reply["error"]
    assert reply["fatal"]
    with Process("mlassay.models", {"PATH": str(tmp_path)}) as process:
        reply = process.ask(op="answer", call="google.vision.text_detection")
    assert "tesseract-ocr" in reply["error"]
    assert reply["fatal"]


def test_face_points_are_the_catalogues():
    steps = tomllib.loads((ROOT / "catalogue/google-vision.toml").read_text())["calls"]["face_detection"]["steps"]
    assert [list(point) for point in FACE_POINTS] == next(step["landmarks"] for step in steps if step["do"] == "face")


def test_offline_falls_back_to_what_is_cached_and_says_so(models, tmp_path):
    from huggingface_hub.constants import HF_HUB_CACHE

    answer(models, SENTIMENT, text="This downloads the last choice.")
    folder = "models--" + SMALLEST["MLASSAY_MODEL_SENTIMENT"].replace("/", "--")
    (tmp_path / folder).symlink_to(os.path.join(HF_HUB_CACHE, folder))
    with Process("mlassay.models", {"HF_HUB_CACHE": str(tmp_path)}) as process:
        used = process.ask(offline=True, op="answer", call=SENTIMENT, text="Good")["model"]
        missing = process.ask(offline=True, op="continue", openings=["A"])
    assert used.startswith(SMALLEST["MLASSAY_MODEL_SENTIMENT"] + " (in place of cardiffnlp/")
    assert "without --offline" in missing["error"]
    assert missing["fatal"]
    assert not list(tmp_path.glob("models--*gpt2*"))


@pytest.mark.full
def test_a_model_for_another_task_is_refused():
    with Process("mlassay.models", {"MLASSAY_MODEL_ENTITIES": SMALLEST["MLASSAY_MODEL_TOPICS"]}) as process:
        reply = process.ask(op="answer", call="google.language.analyze_entities", text="Maria")
    assert "another task" in reply["error"]
    assert reply["fatal"]


@pytest.mark.full
def test_an_imagenet_classifier_sums_up_wordnet(tmp_path):
    provided("/usr/share/wordnet/data.noun", "apt-get install wordnet-base")
    env = {"MLASSAY_MODEL_LABELS": "timm/resnet18.a1_in1k"}
    asked = ["dog", "Beagle", "Vehicle", "Fire"]
    with Process("mlassay.models", env) as process:
        answers = [answer(process, LABELS, file=file, vocabulary=open_images()) for file in photos("dog")]
        assert known(process, LABELS, asked, vocabulary=open_images()) == asked[:3]
    assert sum({"Dog", "Mammal"} <= {one.description for one in a.label_annotations} for a in answers) >= 7
    with Process("mlassay.models", {**env, "WNSEARCHDIR": str(tmp_path)}) as process:
        reply = process.ask(op="knows", call=LABELS, labels=asked, vocabulary=open_images())
    assert reply["known"] == [False, True, False, False]
    assert "wordnet-base" in reply["model"]


@pytest.mark.full
def test_a_coco_detector_uses_googles_names():
    request = {"vocabulary": open_images("-boxable")}
    with Process("mlassay.models", {"MLASSAY_MODEL_OBJECTS": "facebook/detr-resnet-50"}) as process:
        found = answer(process, OBJECTS, file=photos("cat")[0], **request).localized_object_annotations
        assert known(process, OBJECTS, ["mobile phone", "Tent"], **request) == ["mobile phone"]
    assert "Cat" in [one.name for one in found]


@pytest.mark.full
def test_the_whole_vocabulary_can_be_ranked(few_labels, tmp_path):
    (tmp_path / "more.csv").write_text(few_labels.read_text() + "/m/1,Budgerigar\n")
    request = {"vocabulary": tmp_path / "more.csv"}
    with Process("mlassay.models", {"MLASSAY_ALL_LABELS": "1"}) as process:
        assert known(process, LABELS, ["vinegret"], **request) == ["vinegret"]
        labels = answer(process, LABELS, file=photos("cat")[0], **request).label_annotations
    assert "Budgerigar" in [one.description for one in labels]


@pytest.mark.full
@pytest.mark.parametrize("label", ["Fire", "Cardboard", "Tulip", "Bus"])
def test_most_photos_get_their_label_from_the_real_vocabulary(models, label):
    names = {row[1] for row in csv.reader(open_images().read_text(encoding="utf-8").splitlines())}
    answers = [answer(models, LABELS, file=file, vocabulary=open_images()) for file in photos(label.lower())[:5]]
    given = [{one.description for one in a.label_annotations} for a in answers]
    assert sum(label in labels for labels in given) >= 3
    assert all(labels <= names and len(labels) <= 10 for labels in given)


@pytest.mark.full
def test_people_have_faces_and_fruit_has_none(models):
    call = "google.vision.face_detection"
    faces = [face for file in photos("person")[:6] for face in answer(models, call, file=file).face_annotations]
    assert len(faces) >= 3
    assert all(len(face.landmarks) == 34 and face.joy_likelihood and face.headwear_likelihood for face in faces)
    assert not answer(models, call, file=photos("apple")[0]).face_annotations
    assert known(models, call, ["joy_likelihood", "anger", "blurred"]) == ["joy_likelihood"]


@pytest.mark.full
def test_a_landmark_must_beat_everyday_labels(models):
    call = "google.vision.landmark_detection"
    arch = data_folder() / "recorded/photos/building/d67b326ef48bb7b7.jpg"
    (place,) = answer(models, call, file=arch).landmark_annotations
    assert (place.description, round(place.locations[0].lat_lng.latitude)) == ("Arc de Triomphe", 49)
    assert not answer(models, call, file=photos("bridge")[0]).landmark_annotations


@pytest.mark.full
def test_a_long_recording_has_several_results(models, tmp_path):
    said = spoken(tmp_path, "What is the weather like today?", 16000)
    soundfile.write(tmp_path / "long.wav", np.concatenate([said, np.zeros(16000 * 35), said]), 16000)
    request = {"config": {"languageCode": "en-GB", "enableAutomaticPunctuation": True}}
    results = answer(models, "google.speech.recognize", file=tmp_path / "long.wav", request=request).results
    first, second = (one.alternatives[0].transcript.lower() for one in results)
    assert first[:-1] == "what is the weather like today"
    assert second[:-1] == " " + first[:-1]
    assert {first[-1], second[-1]} <= {".", "?"}

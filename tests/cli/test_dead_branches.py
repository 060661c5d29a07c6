"""Conditions that no answer of a service can change, labels that it may never give, and code that has neither."""

import ast
import subprocess

import pytest
from batches import Batch
from conftest import Project
from provisions import data_folder

KINDS = {"dead": "dead-branch", "unknown": "unknown-label"}

# Each helper stays private, so that it is tested only through the program.
VISION = """
    from google.cloud import vision
    client = vision.ImageAnnotatorClient()
    def _labels(content):
        return client.label_detection(image=vision.Image(content=content)).label_annotations
    def _objects(content):
        return client.object_localization(image=vision.Image(content=content)).localized_object_annotations
    def _faces(content):
        return client.face_detection(image=vision.Image(content=content)).face_annotations
    def _text(content):
        return client.text_detection(image=vision.Image(content=content)).full_text_annotation.text
"""
LANGUAGE = """
    from google.api_core.exceptions import InvalidArgument
    from google.cloud import language_v1
    client = language_v1.LanguageServiceClient()
    def _document(text):
        return language_v1.Document(content=text, type_=language_v1.Document.Type.PLAIN_TEXT)
    def _feeling(text):
        return client.analyze_sentiment(document=_document(text)).document_sentiment
    def _categories(text):
        try:
            return client.classify_text(document=_document(text)).categories
        except InvalidArgument:
            return []
"""
SPEECH = """
    from google.cloud import speech
    def _guesses(content):
        config = speech.RecognitionConfig(language_code="en-US")
        response = speech.SpeechClient().recognize(config=config, audio=speech.RecognitionAudio(content=content))
        return [result.alternatives[0] for result in response.results]
"""

# The finding of each of these comes with a fix.
FIXABLE = {
    "small_letter": VISION
    + """
    def has_bicycle(content):
        for label in _labels(content):
            if label.description == 'bicycle':  # dead
                return True
        return False
    """,
    "small_letter_in_any": VISION
    + """
    def has_pizza(content):
        return any(thing.name == "pizza" for thing in _objects(content))  # dead
    """,
    "small_letters_in_a_tuple": VISION
    + """
    def pets(content):
        return [label.score for label in _labels(content) if label.description in ("cat", "dog")]  # dead
    """,
    "small_letter_in_a_list_of_labels": VISION
    + """
    def is_outdoors(content):
        names = [label.description for label in _labels(content)]
        return "tree" in names  # dead
    """,
    "small_letter_in_a_helper": VISION
    + """
    def _is_car(name):
        return name == "car"  # dead
    def count_cars(content):
        return len([thing for thing in _objects(content) if _is_car(thing.name)])
    """,
    "capital_after_lower": SPEECH
    + """
    def wakes(content):
        for guess in _guesses(content):
            if "Jarvis" in guess.transcript.lower():  # dead
                return True
        return False
    """,
    "capital_in_an_accumulated_text": VISION
    + """
    def is_wet(content):
        seen = ""
        for label in _labels(content):
            seen += label.description.lower()
            seen += ", "
        return "Rain" in seen  # dead
    """,
    "small_letter_after_upper": VISION
    + """
    def is_invoice(content):
        return _text(content).upper().startswith("Invoice")  # dead
    """,
    "percent_for_a_score": VISION
    + """
    def sure_of(content):
        return [label.description for label in _labels(content) if label.score > 75]  # dead
    """,
    "percent_for_a_confidence": SPEECH
    + """
    def needs_review(content):
        for guess in _guesses(content):
            if guess.confidence < 60:  # dead
                return True
        return False
    """,
    "constant_on_the_left": LANGUAGE
    + """
    def is_furious(text):
        return -50 > _feeling(text).score  # dead
    """,
    "text_alone": VISION
    + """
    def has_pet(content):
        for label in _labels(content):
            if label.description == "Cat" or "Dog":  # dead
                return True
        return False
    """,
    "after_wide_characters": VISION
    + """
    def greeting(content):
        return ["dog → größer" if label.description == "dog" else "" for label in _labels(content)]  # dead
    """,
}

DEAD = {
    **FIXABLE,
    "enum_against_text": VISION
    + """
    def smiles(content):
        for face in _faces(content):
            if face.joy_likelihood == "VERY_LIKELY":  # dead
                return True
        return False
    """,
    "enum_past_its_end": VISION
    + """
    def is_angry(content):
        return any(face.anger_likelihood > 5 for face in _faces(content))  # dead
    """,
    "enum_name_that_is_none": LANGUAGE
    + """
    def firms(text):
        entities = client.analyze_entities(document=_document(text)).entities
        return [entity.name for entity in entities if entity.type_.name == "COMPANY"]  # dead
    """,
    "category_without_its_slash": LANGUAGE
    + """
    def is_sport(text):
        for category in _categories(text):
            if category.name == "Sports":  # dead
                return True
        return False
    """,
    "negative_magnitude": LANGUAGE
    + """
    def mood(text):
        if _feeling(text).magnitude < -0.5:  # dead
            return "bad"
        return "fine"
    """,
    "scaled_score": LANGUAGE
    + """
    def stars(text):
        rating = (_feeling(text).score + 1) * 2
        return "top" if rating > 4.5 else "other"  # dead
    """,
    "threshold_in_a_constant": VISION
    + """
    SURE = 90
    def sure_of(content):
        return [thing.name for thing in _objects(content) if thing.score >= SURE]  # dead
    """,
    "shadowed_band": LANGUAGE
    + """
    def mood(text):
        score = _feeling(text).score
        if score > 0.2:
            return "pleased"
        elif score > 0.7:  # dead
            return "delighted"
        return "other"
    """,
    "band_after_a_return": SPEECH
    + """
    def _grade(confidence):
        if confidence < 0.8:
            return "unsure"
        if 0.2 < confidence < 0.5:  # dead
            return "poor"
        return "good"
    def grades(content):
        return [_grade(guess.confidence) for guess in _guesses(content)]
    """,
    "shadowed_phrase": SPEECH
    + """
    def command(content):
        heard = " ".join(guess.transcript for guess in _guesses(content))
        if "light" in heard:
            return "on"
        elif "light off" in heard:  # dead
            return "off"
        return None
    """,
    "two_labels_at_once": VISION
    + """
    def has_both(content):
        return any(label.description == "Cat" and label.description == "Dog" for label in _labels(content))  # dead
    """,
    "text_alone_after_a_phrase": SPEECH
    + """
    def stops(content):
        for guess in _guesses(content):
            if "stop" in guess.transcript or "halt":  # dead
                return True
        return False
    """,
    "text_alone_before_a_phrase": SPEECH
    + """
    def stops(content):
        for guess in _guesses(content):
            if "stop" or "halt" in guess.transcript:  # dead
                return True
        return False
    """,
    "unknown_label": VISION
    + """
    def has_shoes(content):
        return any(label.description == "Footware" for label in _labels(content))  # unknown
    """,
    "unknown_among_known": VISION
    + """
    def vehicles(content):
        return [thing.name for thing in _objects(content) if thing.name in {"Car", "Bicycel"}]  # unknown
    """,
    "unknown_after_lower": VISION
    + """
    def has_dog(content):
        return "doggo" in [label.description.lower() for label in _labels(content)]  # unknown
    """,
}

CORRECT = {
    "labels_as_spelled": VISION
    + """
    def kind(content):
        for label in _labels(content):
            if label.description == "Golden retriever" and label.score > 0.93:
                return "retriever"
            if label.description.lower() == "hot dog" or label.description.upper() == "PIZZA":
                return "food"
            if "shirt" in label.description or label.description.endswith("can"):
                return "thing"
        return None
    """,
    "case_changed_twice": VISION
    + """
    def kind(content):
        for label in _labels(content):
            name = label.description.lower()
            if name.capitalize() == "Dog" or name.title() == "Hot Dog":
                return 1
            if name.replace("cat", "Feline") == "Feline":
                return 2
            if "Seen: " + name == "Seen: tree":
                return 3
            if f"A {name}" == "A car":
                return 4
        return 0
    """,
    "labels_renamed": VISION
    + """
    NAMES = {"Dog": "hound", "Cat": "mouser"}
    def kind(content):
        for label in _labels(content):
            name = NAMES.get(label.description, label.description)
            if name == "hound":
                return 1
        return 0
    """,
    "label_with_a_default": VISION
    + """
    def kind(content):
        labels = _labels(content)
        best = labels[0].description if labels else "nothing"
        if best == "nothing":
            return 0
        return 1
    """,
    "label_with_a_default_from_a_helper": VISION
    + """
    def _best(content):
        for label in _labels(content):
            return label.description.lower()
        return "Unknown"
    def kind(content):
        name = _best(content)
        if name in ("Unknown", "tree"):
            return 0
        return 1
    """,
    "default_among_labels": VISION
    + """
    def kind(content):
        best = next((thing.name for thing in _objects(content)), "background")
        if best in ("background", "Tree"):
            return 0
        return 1
    """,
    "both_spellings": VISION
    + """
    def has_dog(content):
        for label in _labels(content):
            if label.description in ("Dog", "dog"):
                return True
        return False
    """,
    "words_of_a_label": VISION
    + """
    def has_retriever(content):
        for label in _labels(content):
            if "retriever" in label.description.split():
                return True
            if label.description.split()[-1] == "dog":
                return False
        return None
    """,
    "labels_with_additions": VISION
    + """
    def tags(content):
        names = [label.description for label in _labels(content)]
        if len(names) > 2:
            names.append("busy")
        return 1 if "busy" in names else 0
    """,
    "score_with_a_sentinel": VISION
    + """
    def best(content):
        top = -1
        for label in _labels(content):
            top = max(top, label.score)
        if top < 0:
            return None
        return top
    """,
    "scores_as_percent": VISION
    + """
    def grades(content):
        for label in _labels(content):
            percent = round(label.score * 100)
            if percent >= 90:
                return "a"
            if int(label.score * 10) == 7:
                return "b"
        return None
    """,
    "scores_summed": VISION
    + """
    def is_busy(content):
        total = 0
        for label in _labels(content):
            total += label.score
            if total > 2.5:
                return True
        return False
    """,
    "scores_summed_at_once": VISION
    + """
    def is_busy(content):
        return "busy" if sum(thing.score for thing in _objects(content)) > 3 else "calm"
    """,
    "score_times_a_count": VISION
    + """
    def weight(content):
        labels = _labels(content)
        if labels and labels[0].score * len(labels) > 4:
            return "heavy"
        return "light"
    """,
    "score_by_weight_of_label": VISION
    + """
    WEIGHTS = {"Dog": 10, "Cat": 5}
    def alarm(content):
        for label in _labels(content):
            if label.score * WEIGHTS.get(label.description, 1) > 4:
                return True
        return False
    """,
    "helper_for_two_scales": VISION
    + """
    def _is_large(value):
        return value > 20
    def flags(content):
        return [_is_large(face.detection_confidence) or _is_large(face.pan_angle) for face in _faces(content)]
    """,
    "web_score_above_one": VISION
    + """
    def is_famous(content):
        for entity in client.web_detection(image=vision.Image(content=content)).web_detection.web_entities:
            if entity.score > 1.2:
                return True
        return False
    """,
    "likelihoods": VISION
    + """
    NAMES = ("UNKNOWN", "VERY_UNLIKELY", "UNLIKELY", "POSSIBLE", "LIKELY", "VERY_LIKELY")
    def mood(content):
        for face in _faces(content):
            if face.joy_likelihood.name == "VERY_LIKELY":
                return "joy"
            if NAMES[face.anger_likelihood] in ("LIKELY", "VERY_LIKELY"):
                return "anger"
            if face.sorrow_likelihood >= 4:
                return "sorrow"
            if face.joy_likelihood + face.surprise_likelihood > 7:
                return "lively"
            if vision.Likelihood(face.blurred_likelihood).name.lower() == "possible":
                return "blurred"
        return None
    """,
    "large_pictures": VISION
    + """
    def is_close(content):
        faces = _faces(content)
        return [face.bounding_poly.vertices[2].x > 2000 for face in faces]
    """,
    "recognised_text": VISION
    + """
    def kind(content):
        text = _text(content)
        if "no parking" in text:
            return 1
        if text.startswith("EXIT"):
            return 2
        words = text.split()
        if "cat" in words:
            return 3
        if "category" in words:
            return 4
        return 0
    """,
    "word_lists_that_overlap": VISION
    + """
    def kind(content):
        names = {label.description for label in _labels(content)}
        if "Car" in names:
            return 1
        elif "Carrot" in names:
            return 2
        return 0
    """,
    "bands_in_order": LANGUAGE
    + """
    def mood(text):
        feeling = _feeling(text)
        if feeling.magnitude > 3:
            return "loud"
        if feeling.score <= -1:
            return "worst"
        elif feeling.score < -0.25:
            return "bad"
        elif -0.25 <= feeling.score <= 0.25:
            return "flat"
        return "good"
    """,
    "value_changed_between_bands": LANGUAGE
    + """
    def mood(text):
        score = _feeling(text).score
        if score > 0.5:
            return "good"
        score = -score
        if score > 0.7:
            return "awful"
        return "other"
    """,
    "state_changed_by_a_method": LANGUAGE
    + """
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
    """,
    "list_changed_between_tests": SPEECH
    + """
    def third(content):
        guesses = _guesses(content)
        words = " ".join(guess.transcript for guess in guesses).split()
        if len(words) > 2:
            return "long"
        words.extend(["please", "now"])
        if len(words) > 3:
            return "padded"
        return "short"
    """,
    "range_spelled_out": LANGUAGE
    + """
    def mood(text):
        score = _feeling(text).score
        return -1 <= score < 0, score >= 0 and score <= 1.0
    """,
    "categories": LANGUAGE
    + """
    def desk(text):
        for category in _categories(text):
            if category.name == "/Sports":
                return 1
            if category.name.startswith("/Finance/"):
                return 2
            if category.name.split("/")[1] == "Science":
                return 3
            if "pets" in category.name.lower():
                return 4
        return 0
    """,
    "narrow_phrase_first": SPEECH
    + """
    def command(content):
        heard = " ".join(guess.transcript for guess in _guesses(content)).lower()
        if "light off" in heard:
            return "off"
        elif "light" in heard:
            return "on"
        elif heard.strip() == "42":
            return "answer"
        return None
    """,
    "default_after_or": SPEECH
    + """
    def replies(content):
        return [guess.transcript.startswith("bye") and "goodbye" or "hello" for guess in _guesses(content)]
    """,
    "text_with_an_addition": LANGUAGE
    + """
    def mood(text):
        return "good" if _feeling(text + ".").score > 0 else "other"
    """,
    "label_without_its_first_word": VISION
    + """
    def kind(content):
        for label in _labels(content):
            if label.description.replace("Hot ", "") == "dog":
                return 1
        return 0
    """,
    "label_in_a_sentence": VISION
    + """
    def kind(content):
        for label in _labels(content):
            if label.description in "Cat, Dog and Tree":
                return 1
        return 0
    """,
    "two_labels_joined": VISION
    + """
    def kind(content):
        names = ",".join(label.description for label in _labels(content))
        return 1 if names == "" else 2 if "," in names else 3
    """,
    "first_letter_only": VISION
    + """
    def shelf(content):
        return [1 if label.description[0] < "M" else 2 if label.description[1] == "a" else 3
                for label in _labels(content)]
    """,
    "long_labels": VISION
    + """
    def short(content):
        return [1 if len(label.description) > 20 else 0 for label in _labels(content)]
    """,
    "scores_compared": VISION
    + """
    def is_clear(content):
        labels = _labels(content)
        if len(labels) > 1 and labels[0].score / (labels[1].score + 0.01) > 1.5:
            return True
        return False
    """,
    "score_grown_in_a_loop": LANGUAGE
    + """
    def doublings(text):
        level, count = abs(_feeling(text).score) + 0.1, 0
        while level < 5:
            level, count = level * 2, count + 1
        return count
    """,
    "one_name_for_two_items": VISION
    + """
    def kind(content):
        labels = _labels(content)
        if len(labels) < 2:
            return 0
        label = labels[0]
        if label.score < 0.9:
            return 1
        for label in labels[1:]:
            if label.score < 0.7:
                return 2
        return 3
    """,
    "answer_changed_in_place": LANGUAGE
    + """
    def _amplify(feeling):
        feeling.score = feeling.score * 10
    def mood(text):
        feeling = _feeling(text)
        _amplify(feeling)
        return "good" if feeling.score > 5 else "other"
    """,
    "count_of_a_label": VISION
    + """
    from collections import Counter
    def is_jam(content):
        counts = Counter(thing.name for thing in _objects(content))
        return "jam" if counts["Car"] > 1 else "free"
    """,
    "message_after_or": VISION
    + """
    def checks(content):
        return [label.score > 0.5 or "too unsure" for label in _labels(content)]
    """,
}

# These keep a branch that no case takes, which proves nothing against them.
CAUTIOUS = {
    "safeguard": VISION
    + """
    def scores(content):
        for label in _labels(content):
            if label.score > 1 or label.score < 0:
                raise ValueError("no score")
            assert label.score < 100
    """,
    "clamp": LANGUAGE
    + """
    def _clamp(value):
        if value > 1:
            return 1
        if value < -1:
            return -1
        return value
    def level(text):
        return _clamp(_feeling(text).score)
    """,
    "scale_as_an_option": VISION
    + """
    def sure_of(content, percent=False):
        factor = 100 if percent else 1
        kept = []
        for label in _labels(content):
            if percent and label.score * factor > 80 or not percent and label.score > 0.8:
                kept.append(label)
        return kept
    """,
    "scale_from_the_environment": VISION
    + """
    import os
    GAIN = float(os.environ.get("GAIN", "1"))
    def is_overdriven(content):
        return any(label.score * GAIN > 1.5 for label in _labels(content))
    """,
    "case_as_an_option": VISION
    + """
    def _name(label, fold):
        return label.description.lower() if fold else label.description
    def has_dog(content, fold=False):
        for label in _labels(content):
            name = _name(label, fold)
            if name == "Dog" or name == "dog":
                return True
        return False
    """,
    "default_after_an_outage": VISION
    + """
    from google.api_core.exceptions import ServiceUnavailable
    def _confidence(content):
        try:
            labels = _labels(content)
        except ServiceUnavailable:
            return -1
        return labels[0].score if labels else 0.0
    def verdict(content):
        confidence = _confidence(content)
        if confidence < 0:
            return "try later"
        return "done"
    """,
    "default_set_in_a_handler": LANGUAGE
    + """
    def verdict(text):
        try:
            score = _feeling(text).score
        except ConnectionError:
            score = -99
        if score == -99:
            return "try later"
        return "done"
    """,
    "label_corrected_by_hand": VISION
    + """
    class Tagger:
        def __init__(self):
            self.tag = None
        def correct(self):
            self.tag = "dog"
        def look(self, content):
            for label in _labels(content):
                self.tag = self.tag or label.description
            return "bark" if self.tag == "dog" else ""
    """,
    "helper_with_another_caller": VISION
    + """
    def _is_good(value):
        return value > 50
    def is_sharp(content):
        return [_is_good(label.score * 100) for label in _labels(content)]
    def _passes(exam):
        return _is_good(exam.points)
    """,
    "gain_that_a_method_raises": VISION
    + """
    class Alarm:
        def __init__(self):
            self.gain = 1
        def arm(self):
            self.gain = 4
        def rings(self, content):
            return any(label.score * self.gain > 2 for label in _labels(content))
    """,
    "threshold_changed_by_the_user": VISION
    + """
    LIMIT = 2
    def configure():
        global LIMIT
        LIMIT = 0.5
    def alarms(content):
        return [label for label in _labels(content) if label.score > LIMIT]
    """,
    "empty_label_guard": VISION
    + """
    def names(content):
        return [label.description for label in _labels(content) if label.description != "" and label.score >= 0]
    """,
    "no_answer_involved": VISION
    + """
    DEBUG = 0
    def count(content):
        labels = _labels(content)
        if DEBUG > 1:
            print(labels)
        return len(labels)
    """,
}


@pytest.fixture(scope="module")
def options():
    return "--offline", "--data", data_folder() / "vocab"


@pytest.fixture(scope="module")
def faulty(tmp_path_factory, options):
    return Batch(tmp_path_factory, DEAD, *options, "--cases", 40, header="")


@pytest.fixture(scope="module")
def sound(tmp_path_factory, options):
    return Batch(tmp_path_factory, CORRECT | CAUTIOUS, *options, header="")


def said(batch, name):
    return [(finding["line"], finding["kind"], finding["message"]) for finding in batch.findings(name)]


@pytest.mark.parametrize("name", DEAD)
def test_a_faulty_condition_is_found(faulty, name):
    expected = [(line, KINDS[word]) for line, word in faulty.marks(name).items()]
    assert [(line, kind) for line, kind, _ in said(faulty, name)] == expected, said(faulty, name)
    for finding in faulty.findings(name):
        assert finding["severity"] == ("error" if finding["kind"] == "dead-branch" else "warning")
        assert finding["evidence"] == "solved"


@pytest.mark.parametrize("name", CORRECT | CAUTIOUS)
def test_correct_code_has_no_finding(sound, name):
    assert "tested" in [target["status"] for target in sound.targets(name)]
    assert said(sound, name) == []


@pytest.mark.parametrize("name", CORRECT)
def test_correct_code_is_covered(sound, name):
    (target,) = [target for target in sound.targets(name) if target["status"] == "tested"]
    assert target["uncovered"] == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("small_letter", 'spells it "Bicycle"'),
        ("capital_after_lower", "lower case"),
        ("percent_for_a_score", "never true"),
        ("percent_for_a_confidence", "always true"),
        ("constant_on_the_left", "between -1 and 1"),
        ("text_alone", '"Dog" is compared with nothing'),
        ("enum_against_text", "`.name`"),
        ("category_without_its_slash", '"/Sports"'),
        ("unknown_label", 'the nearest are "Footwear"'),
        ("unknown_among_known", 'the nearest are "Bicycle"'),
    ],
)
def test_a_finding_gives_its_reason(faulty, name, words):
    (finding,) = faulty.findings(name)
    assert words in finding["message"]


def test_a_shadowed_band_names_the_earlier_test(faulty):
    (finding,) = faulty.findings("shadowed_band")
    assert f"line {finding['line'] - 2} " in finding["message"]


def test_a_dead_branch_is_listed_as_uncovered(faulty):
    (branch,) = [branch for branch in faulty.report["uncovered"] if branch["file"] == "small_letter.py"]
    assert branch["line"] == faulty.lines("small_letter", "dead")[0]
    assert "dead-branch" in branch["reason"]


def apply_fix(project, finding):
    assert finding["fix"], finding
    subprocess.run(["git", "apply", "-"], cwd=project.path, input=finding["fix"]["diff"].encode(), check=True)
    ast.parse((project.path / finding["file"]).read_bytes())


def test_fixes_apply_and_remove_their_findings(faulty, options, tmp_path):
    fixed = Project(tmp_path)
    for name in FIXABLE:
        (tmp_path / f"{name}.py").write_bytes((faulty.project.path / f"{name}.py").read_bytes())
        for finding in faulty.findings(name):
            apply_fix(fixed, finding)
    assert '"dog → größer" if label.description == "Dog"' in (tmp_path / "after_wide_characters.py").read_text()
    run = fixed.test(*options, "--cases", 40)
    assert (run.status, run.places) == (0, [])


ONE_LINE = """from google.cloud import vision
def has_dog(content):
    labels = vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=content)).label_annotations
    return any(label.description == "dog" for label in labels)
"""


def test_a_fix_keeps_the_line_ends_of_its_file(project, options):
    sources = {"windows.py": ONE_LINE.replace("\n", "\r\n"), "unfinished.py": ONE_LINE.rstrip()}
    for name, source in sources.items():
        (project.path / name).write_bytes(source.encode())
    for finding in project.test(*options, "--cases", 20).findings:
        apply_fix(project, finding)
    for name, source in sources.items():
        assert (project.path / name).read_bytes() == source.replace('"dog"', '"Dog"').encode()


def test_replay_fails_until_the_condition_is_mended(project, options):
    project.write("door.py", ONE_LINE)
    run = project.test(*options, "--cases", 20)
    (finding,) = run.findings
    again = project.run("replay", finding["id"], "--offline")
    assert (run.status, again.status) == (1, 1)
    assert "error[dead-branch]" in again.stdout
    apply_fix(project, finding)
    assert project.run("replay", finding["id"], "--offline").status == 0


def test_without_a_vocabulary_no_label_is_unknown(project, tmp_path):
    project.write("shop.py", ONE_LINE.replace('"dog"', '"Footware"'))
    run = project.test("--offline", "--cases", 20, env={"XDG_CACHE_HOME": str(tmp_path / "cache")})
    assert (run.status, run.places) == (0, [])
    assert any("unknown-label" in note for note in run.report["notes"])

"""Programs that call Google Vision through its real client are tested with no annotation, credentials or network."""

import csv
import json

import pytest
from batches import Batch

HEADER = """
    import io, os, pathlib
    from google.cloud import vision

    def _picture(path):
        with open(path, "rb") as file:
            return vision.Image(content=file.read())
"""

BUGGY = {
    "path": """
        def top_label(path):
            client = vision.ImageAnnotatorClient()
            with io.open(path, "rb") as file:
                content = file.read()
            response = client.label_detection(image=vision.Image(content=content))
            return response.label_annotations[0].description  # bug
    """,
    "content_and_a_global_client": """
        client = vision.ImageAnnotatorClient()
        def read(data):
            texts = client.text_detection(image=vision.Image(content=data)).text_annotations
            return texts[0].description  # bug
    """,
    "pathlib_and_dictionaries": """
        def read(name):
            image = {"content": pathlib.Path(name).read_bytes()}
            return vision.ImageAnnotatorClient().text_detection(image).full_text_annotation.pages[0]  # bug
    """,
    "path_object": """
        def top_label(photo: pathlib.Path):
            image = vision.Image(content=photo.read_bytes())
            return vision.ImageAnnotatorClient().label_detection(image=image).label_annotations[0]  # bug
    """,
    "content_set_afterwards": """
        def top_label(data):
            image = vision.Image()
            image.content = data
            return vision.ImageAnnotatorClient().label_detection(image=image).label_annotations[0]  # bug
    """,
    "uri": """
        def top_label(uri):
            image = vision.Image()
            image.source.image_uri = uri
            return vision.ImageAnnotatorClient().label_detection(image=image).label_annotations[0]  # bug
    """,
    "helpers": """
        def _labels(where):
            return vision.ImageAnnotatorClient().label_detection(image=_picture(where)).label_annotations
        def mean_score(photo):
            labels = _labels(where=photo)
            return sum(label.score for label in labels) / len(labels)  # bug
    """,
    "helper_in_another_file": """
        from helpers import _labels
        def best(photo):
            return max(_labels(photo), key=lambda label: label.score)  # bug
    """,
    "client_in_a_class": """
        class Reader:
            def __init__(self):
                self.client = vision.ImageAnnotatorClient()
            def _text(self, path):
                return self.client.text_detection(image=_picture(path)).full_text_annotation.text
            def total(self, path):
                for line in self._text(path).splitlines():
                    if line.startswith("TOTAL"):
                        return float(line[5:])  # bug
    """,
    "path_given_to_the_constructor": """
        class Photo:
            def __init__(self, path):  # skipped
                self.path = path
            def top_label(self):
                response = vision.ImageAnnotatorClient().label_detection(image=_picture(self.path))
                return response.label_annotations[0]  # bug
    """,
    "client_passed_in": """
        def top_label(client, path):
            return client.label_detection(image=_picture(path)).label_annotations[0]  # bug
        class Tagger:
            def __init__(self, client):  # skipped
                self._client = client
            def tag(self, image):
                return self._client.label_detection(image=image).label_annotations[0]  # bug
    """,
    "annotate_image": """
        def top_label(path):
            request = {"image": _picture(path), "features": [{"type_": vision.Feature.Type.LABEL_DETECTION}]}
            return vision.ImageAnnotatorClient().annotate_image(request).label_annotations[0]  # bug
    """,
    "batch_of_paths": """
        def top_labels(paths):
            client = vision.ImageAnnotatorClient()
            answers = [client.label_detection(image=_picture(path)) for path in paths]
            return [answer.label_annotations[0] for answer in answers]  # bug
    """,
    "max_results_above_the_default": """
        def rank(path):
            response = vision.ImageAnnotatorClient().label_detection(image=_picture(path), max_results=15)
            return list(range(11))[len(response.label_annotations)]  # bug
    """,
    "a_label_that_the_code_names": """
        def feed(path):
            labels = vision.ImageAnnotatorClient().label_detection(image=_picture(path)).label_annotations
            names = [label.description.lower() for label in labels]
            if "dog" in names and "cat" in names:
                return {"dog": 1}["cat"]  # bug
    """,
    "coroutine": """
        async def top_label(data):
            return vision.ImageAnnotatorClient().label_detection({"content": data}).label_annotations[0]  # bug
    """,
    "default_path": """
        def top_label(path="samples/absent.jpg"):
            return vision.ImageAnnotatorClient().label_detection(image=_picture(path)).label_annotations[0]  # bug
    """,
    "text_that_is_no_number": """
        def plate(path):
            texts = vision.ImageAnnotatorClient().text_detection(image=_picture(path)).text_annotations
            return [int(text.description) for text in texts[1:]]  # bug
    """,
    "key_file": """
        os.environ["GOOGLE_APPLICATION_CREDENTIALS"] = "/keys/absent.json"
        def top_label(path):
            client = vision.ImageAnnotatorClient.from_service_account_json("absent.json")
            return client.label_detection(image=_picture(path)).label_annotations[0]  # bug
    """,
    "other_import": """
        from google.cloud.vision_v1 import ImageAnnotatorClient, types
        def top_label(data, limit=3):
            response = ImageAnnotatorClient().label_detection(image=types.Image(content=data), max_results=limit)
            return response.label_annotations[0]  # bug
    """,
}

CORRECT = {
    "checks_for_errors_and_emptiness": """
        def top_label(path):
            response = vision.ImageAnnotatorClient().label_detection(image=_picture(path))
            if response.error.message:
                raise Exception(response.error.message)
            labels = response.label_annotations
            return labels[0].description if labels else None
    """,
    "refuses_an_answer": """
        def read(path):
            texts = vision.ImageAnnotatorClient().text_detection(image=_picture(path)).text_annotations
            if not texts:
                raise ValueError("no text")
            assert len(texts) > 3, "too little text"
            return texts[3].description
    """,
    "relies_on_the_limits_of_its_request": """
        def rank(path):
            client = vision.ImageAnnotatorClient()
            few = client.label_detection(image=_picture(path), max_results=3).label_annotations
            usual = client.label_detection(image=_picture(path)).label_annotations
            return "0123"[len(few)], list(range(11))[len(usual)]
    """,
    "relies_on_whole_annotations": """
        def words(path):
            texts = vision.ImageAnnotatorClient().text_detection(image=_picture(path)).text_annotations
            if not texts:
                return []
            whole, first = texts[0].description, texts[1]
            return [(whole.index(t.description), t.description[0], t.bounding_poly.vertices[3].y) for t in texts], first
    """,
    "opens_the_picture_itself": """
        from PIL import Image
        def crop(path):
            picture = Image.open(path).convert("RGB")
            texts = vision.ImageAnnotatorClient().text_detection(image=_picture(path)).text_annotations
            return [picture.getpixel((v.x, v.y)) for text in texts for v in text.bounding_poly.vertices]
    """,
    "moves_the_file": """
        import shutil
        def sort(path):
            labels = vision.ImageAnnotatorClient().label_detection(image=_picture(path)).label_annotations
            os.makedirs("sorted", exist_ok=True)
            shutil.move(path, os.path.join("sorted", str(len(labels)) + os.path.splitext(path)[1]))
    """,
    "asks_twice": """
        def stable(path):
            client = vision.ImageAnnotatorClient()
            first, second = (client.label_detection(image=_picture(path)) for _ in range(2))
            return 1 / (first == second)
    """,
    "closes_the_client": """
        def count(data):
            with vision.ImageAnnotatorClient() as client:
                return len(client.label_detection(image=vision.Image(content=data), timeout=5).label_annotations)
    """,
}

# These fail on whatever answer breaks a promise of the service.
PROMISES = {
    "labels_hang_together": """
        def check(path):
            response = vision.ImageAnnotatorClient().label_detection(image=_picture(path))
            labels = response.label_annotations
            scores = [label.score for label in labels]
            1 / (scores == sorted(scores, reverse=True))
            1 / all(0 <= label.score <= 1 and 0 <= label.topicality <= 1 for label in labels)
            1 / (len({label.description for label in labels}) == len({label.mid for label in labels}) == len(labels))
            1 / all(label.description[0].isupper() and label.mid.startswith("/") for label in labels)
            1 / (not response.text_annotations)
            1 / (not (response.error.code and labels))
    """,
    "text_hangs_together": """
        def check(path):
            response = vision.ImageAnnotatorClient().text_detection(image=_picture(path))
            texts, document = response.text_annotations, response.full_text_annotation
            whole = texts[0].description if texts else ""
            words = [w for page in document.pages for b in page.blocks for p in b.paragraphs for w in p.words]
            1 / (whole == document.text)
            1 / (whole.split() == [text.description for text in texts[1:]])
            1 / (whole.split() == ["".join(symbol.text for symbol in word.symbols) for word in words])
            1 / all(len(text.bounding_poly.vertices) == 4 for text in texts)
            1 / (not response.label_annotations)
    """,
    "a_failed_feature_has_no_annotations": """
        def check(path):
            client = vision.ImageAnnotatorClient()
            features = [{"type_": "LABEL_DETECTION"}, {"type_": "TEXT_DETECTION"}]
            client.label_detection(image=_picture(path))
            response = client.annotate_image({"image": _picture(path), "features": features})
            1 / (not response.error.code or not (response.label_annotations and response.text_annotations))
    """,
}

UNANSWERED = {
    "another_feature": """
        def faces(path):
            client = vision.ImageAnnotatorClient()
            client.label_detection(image=_picture(path))
            return client.product_search(image=_picture(path))
    """,
}

# Correct programs whose parameter is no plain path or picture. Each gets to its call, and none is a finding.
PUZZLES = {
    "base64_text": "return base64.b64decode(value, validate=True)",
    "data_url": "return base64.b64decode(value.split(',')[1])",
    "open_file": "return value.read()",
    "request_body": "return value['image']",
    "upload": "return value.files['photo'].read()",
    "an_array": "return value.tobytes()",
    "pil_image": "buffer = io.BytesIO(); value.save(buffer, 'PNG'); return buffer.getvalue()",
    "name_in_a_folder": "return open(os.path.join('uploads', value), 'rb').read()",
    "stem": "return open(value + '.jpg', 'rb').read()",
    "path_without_a_hint": "return open(value.with_suffix('.jpg'), 'rb').read()",
    "folder": "return open(os.path.join(value, os.listdir(value)[0]), 'rb').read()",
    "buffer_or_path": "return value.getvalue() if hasattr(value, 'getvalue') else open(value, 'rb').read()",
    "numbered_file": "int(pathlib.Path(value).stem); return open(value, 'rb').read()",
}

PUZZLE = """
import base64
def _content(value):
    {}
def count(value):
    image = vision.Image(content=_content(value))
    return len(vision.ImageAnnotatorClient().label_detection(image=image).label_annotations)
"""


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    puzzles = {name: PUZZLE.format(body) for name, body in PUZZLES.items()}
    return Batch(tmp_path_factory, BUGGY | CORRECT | PROMISES | UNANSWERED | puzzles, "--cases", 60, header=HEADER)


@pytest.mark.parametrize("name", BUGGY)
def test_bug_is_found(batch, name):
    batch.check(name)
    assert all(finding["evidence"] == "solved" and finding["answers"] for finding in batch.findings(name))


@pytest.mark.parametrize("name", CORRECT | PROMISES)
def test_correct_program_is_clean(batch, name):
    batch.check(name)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_wrong_guess_at_a_parameter_is_no_finding(batch, name):
    target = batch.run.target(f"{name}.py::count")
    assert (target["status"], target["reason"]) == ("tested", "")
    assert batch.findings(name) == []


def test_a_crash_that_any_picture_can_cause_is_an_error_with_the_smallest_answer(batch):
    (finding,) = batch.findings("path")
    assert (finding["severity"], finding["exception"]) == ("error", "IndexError")
    assert finding["answers"] == [{"call": "google.vision.label_detection", "answer": {}}]


def test_a_call_outside_the_catalogue_blocks_its_target(batch):
    target = batch.run.target("another_feature.py::faces")
    assert target["status"] == "blocked" and "PRODUCT_SEARCH" in target["reason"]
    assert batch.findings("another_feature") == []


def test_answers_have_the_shape_of_recorded_ones(project, test_data):
    lines = (test_data / "recorded/google-vision.jsonl").read_text(encoding="utf-8").splitlines()
    recorded = [r["answer"] for r in map(json.loads, lines) if r["call"] == "google.vision.label_detection"]
    with open(test_data / "vocab/open-images/class-descriptions.csv", encoding="utf-8") as file:
        vocabulary = {tuple(row) for row in csv.reader(file)}
    longest = max(len(answer.get("labelAnnotations", [])) for answer in recorded)
    project.write(
        "m.py",
        f"""
        from google.cloud import vision

        def check(data):
            labels = vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=data)).label_annotations
            if len(labels) > {longest}:
                return [][0]
            if len(labels) == {longest} and any(label.description == "American coot" for label in labels):
                return [][0]  # bug
        """,
    )
    run = project.test("--data", test_data / "vocab", "--cases", 300)
    assert run.places == project.marked("m.py")
    answer = run.findings[0]["answers"][0]["answer"]
    assert set(answer) == {key for example in recorded for key in example}
    for label in answer["labelAnnotations"]:
        assert (label["mid"], label["description"]) in vocabulary
        for field, value in recorded[0]["labelAnnotations"][0].items():
            assert type(label[field]) is type(value)


def test_scan_names_the_service_also_of_what_it_skips(project):
    project.write("client.py", "from google.cloud import vision\nCLIENT = vision.ImageAnnotatorClient()\n")
    project.write(
        "app.py",
        """
        from client import CLIENT

        def _labels(image):
            return CLIENT.label_detection(image=image).label_annotations

        def count(image, database):
            database.save(_labels(image))
        """,
    )
    run = project.scan()
    for name, status in (("_labels", "skipped"), ("count", "testable")):
        assert run.target(name)["status"] == status
        assert "reaches google.vision.label_detection" in run.target(name)["reason"]

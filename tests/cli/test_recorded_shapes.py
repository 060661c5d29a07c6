"""A solved answer has every field that the service's recorded replies have, with the same types."""

import json

import pytest
from batches import Batch
from program_files import read_program

HEADER = read_program("recorded_shapes/header.py")

EVERYTHING = "dict(extract_syntax=True, extract_entity_sentiment=True, extract_document_sentiment=True)"
WEB = (
    "(w := sees.web_detection(IMAGE).web_detection).web_entities and w.full_matching_images"
    " and w.partial_matching_images and w.visually_similar_images and w.best_guess_labels"
    " and any(page.partial_matching_images for page in w.pages_with_matching_images)"
)

# By recorded reply, an expression that is true of a full answer.
FULL = {
    "google-vision/label-newer-model": "sees.label_detection(IMAGE).label_annotations",
    "google-vision/object": "sees.object_localization(IMAGE).localized_object_annotations",
    "google-vision/face": "sees.face_detection(IMAGE).face_annotations",
    "google-vision/text": "sees.text_detection(IMAGE).text_annotations",
    "google-vision/web.docs-example": WEB,
    "google-vision/error-per-image": "sees.logo_detection(IMAGE).error.code",
    "google-language/sentiment": "reads.analyze_sentiment(document=TEXT)",
    "google-language/entities": "any('mid' in e.metadata for e in reads.analyze_entities(document=TEXT).entities)",
    "google-language/entity-sentiment": (
        "any('mid' in e.metadata for e in reads.analyze_entity_sentiment(document=TEXT).entities)"
    ),
    "google-language/syntax": "reads.analyze_syntax(document=TEXT).tokens",
    "google-language/classify": "reads.classify_text(document=TEXT).categories",
    "google-language/annotate-text": f"reads.annotate_text(document=TEXT, features={EVERYTHING}).entities",
    "google-speech/recognize": "hears.recognize(SOUND).results",
    "google-speech/operation-done": "hears.long_running_recognize(SOUND).result().results",
}


def module_for(reply):
    return reply.translate(str.maketrans("/-.", "___"))


def fields(value, path=""):
    """Each leaf's path and type. An entity's metadata varies with its type, and is left out."""
    if isinstance(value, dict):
        return {
            leaf for key in value if key not in ("metadata", "@type") for leaf in fields(value[key], f"{path}/{key}")
        }
    if isinstance(value, list):
        return {leaf for item in value for leaf in fields(item, path)}
    return {(path, "text" if isinstance(value, str) else "number")}


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    programs = {module_for(reply): f"def check():\n    if {test}:\n        [][0]\n" for reply, test in FULL.items()}
    return Batch(tmp_path_factory, programs, "--cases", 40, header=HEADER)


@pytest.mark.parametrize("reply", FULL)
def test_answer_has_the_recorded_fields(batch, test_data, reply):
    recorded = json.loads((test_data / f"responses/{reply}.json").read_text(encoding="utf-8"))
    (finding,) = batch.findings(module_for(reply))
    solved = fields([answer["answer"] for answer in finding["answers"]])
    assert fields(recorded.get("responses", recorded.get("response", recorded))) - solved == set()

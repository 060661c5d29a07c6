"""Programs on pipelines of transformers, which get their labels from a checkpoint's configuration alone."""

import json
import subprocess
import sys

import pytest
from batches import Batch
from program_files import read_programs

VIT, DETR = "google/vit-base-patch16-224", "facebook/detr-resnet-50"
SST, NER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english", "dslim/bert-base-NER"

# An `assert` would count as a refusal, so a program divides by what must hold.
PROGRAMS = read_programs("pipelines/batch") | {
    "pictures": f"""
        classifier = pipeline("image-classification", model="{VIT}")
        detector = pipeline(model="{DETR}")

        def is_cat(path):
            guesses = classifier(path)
            1 / (len(guesses) == 5 and sum(guess["score"] for guess in guesses) < 1.0001)
            return guesses[0]["label"] == "cat"  # dead

        def first_object(path):
            found = detector(path, threshold=0.9)
            1 / all(one["score"] >= 0.9 and one["box"]["xmin"] < one["box"]["xmax"] for one in found)
            if found[0]["label"][::-1] == "arbez":  # bug
                return {{}}["zebra"]  # bug
    """,
    "texts": f"""
        import json

        class Moods:
            def __init__(self):
                self.model = pipeline("sentiment-analysis")

            def of(self, text):
                result = self.model(text)[0]
                1 / (result["score"] >= 0.5)
                if result["label"] == "POSITIVE" or result["label"] == "LABEL_1":
                    return 1
                if result["label"] == "NEUTRAL":  # dead
                    return 0
                return -1

        def names(text):
            entities = pipeline("ner", model="{NER}", aggregation_strategy="simple")(text)
            if any(entity["entity_group"] == "PERSON" for entity in entities):  # dead
                return None
            return json.dumps(entities)  # bug
    """,
}


def download(cache, model, *files):
    hub = pytest.importorskip("huggingface_hub")
    for file in files:
        hub.hf_hub_download(model, file, cache_dir=cache)


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """A Hugging Face cache without any weights."""
    folder = tmp_path_factory.mktemp("hub")
    for model in (VIT, DETR, SST, NER):
        download(folder, model, "config.json")
    return folder


@pytest.fixture(scope="module")
def batch(tmp_path_factory, cache):
    header = "from transformers import pipeline\n"
    return Batch(
        tmp_path_factory, PROGRAMS, "--offline", "--cases", "40", header=header, env={"HF_HUB_CACHE": str(cache)}
    )


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


def test_a_word_of_a_label_gets_the_whole_label(batch):
    (dead,) = [finding for finding in batch.findings("pictures") if finding["kind"] == "dead-branch"]
    assert '== "tabby, tabby cat"' in dead["fix"]["diff"]


def test_a_missing_configuration_says_how_to_get_it(batch):
    assert "hf download nobody/nothing config.json" in batch.run.target("label")["reason"]


SHAPES = f"""
from transformers import pipeline

def _shape(value):
    if isinstance(value, list):
        return [_shape(value[0])] if value else None
    return {{key: _shape(value[key]) for key in value}} if isinstance(value, dict) else type(value).__name__

def _shapes():
    moods, all_moods = pipeline("text-classification"), pipeline("text-classification", top_k=None)
    names, text = pipeline("ner", model="{NER}"), "Ada lives in London."
    results = [moods(text), moods([text]), moods(text, top_k=1), moods([text], top_k=2)]
    results += [all_moods(text), all_moods([text])]
    return [_shape(one) for one in [*results, names(text), names(text, aggregation_strategy="simple")]]
"""


@pytest.mark.full
def test_results_have_the_shapes_of_real_pipelines(project, cache):
    script = SHAPES + "import json; print(json.dumps(_shapes()))"
    real = json.loads(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)
    project.write("shapes.py", SHAPES + f"\ndef alike():\n    1 / (_shapes() != {real})  # bug\n")
    run = project.test("--offline", env={"HF_HUB_CACHE": str(cache)})
    assert [place for place in run.places if place[0] == "crash"] == project.marked("shapes.py")

"""`--answers live`: Google's real SDK against a loopback server, and a pipeline's real model."""

import os
import signal
import subprocess
import sys

import pytest
from conftest import MLASSAY
from google_server import Failure, GoogleServer
from program_files import read_program
from provisions import ROOT
from realistic import GATE, Inputs, clauses, notes
from twins import quick_python

OPTIONS = ("--cases", 20, "--answers", "live", "--inputs", 24)


@pytest.fixture
def inputs(project):
    project.write("app.py", GATE)
    return Inputs(project).traffic()


@pytest.fixture
def server(tmp_path, inputs):
    with GoogleServer(tmp_path, lambda call: inputs.answers.get(call.content, (None, {}))[1]) as running:
        yield running


def live(inputs, server, *arguments):
    return inputs.project.test(*OPTIONS, *inputs.media, *arguments, env=server.environment)


def test_calls_are_announced_capped_paid_for_once_and_exported(project, inputs, server, tmp_path):
    capped = live(inputs, server, "--max-calls", 5)
    assert "About to make 24 paid calls" in capped.stderr
    assert (len(server.calls), capped.status) == (5, 2)
    assert "--max-calls 5" in clauses(capped)[0]["not_measured"]

    whole = live(inputs, server)
    assert len(server.calls) == len({call.content for call in server.calls}) == 24
    assert "the run made 19 paid calls" in notes(whole)
    (finding,) = whole.findings
    assert (finding["kind"], finding["evidence"]) == ("low-recall", "live")

    again = live(inputs, server)
    assert (again.findings, "the run made 0 paid calls" in notes(again)) == (whole.findings, True)
    assert project.run("replay", finding["id"], env=server.environment).status == 1
    assert len(server.calls) == 24

    exported = tmp_path / "for-ci.jsonl"
    assert project.run("recordings", "--output", exported).status == 0
    kept = b"".join(file.read_bytes() for file in [exported, *project.path.glob(".mlassay/**/*")] if file.is_file())
    kept += (whole.stdout + whole.stderr).encode()
    bearer = server.calls[0].authorization.removeprefix("Bearer ")
    for secret in [bearer, server.key["private_key_id"], server.key["private_key"].splitlines()[1]]:
        assert secret.encode() not in kept

    (project.path / ".mlassay/store.sqlite").unlink()
    in_ci = inputs.test("--inputs", 24, lines=exported.read_text().splitlines(), python=quick_python())
    assert [(one["recall"], one["evidence"]) for one in in_ci.findings] == [(finding["recall"], "recorded")]


def test_an_interrupted_run_keeps_the_answer_that_was_on_its_way(project, inputs, server):
    answer = server.answer

    def interrupt_at_the_fourth(call):
        if len(server.calls) == 4:
            process.send_signal(signal.SIGINT)
        return answer(call)

    server.answer = interrupt_at_the_fourth
    command = [MLASSAY, "test", "--python", sys.executable, *map(str, [*OPTIONS, *inputs.media])]
    with subprocess.Popen(
        command, cwd=project.path, env={**os.environ, **server.environment}, stdout=subprocess.PIPE, text=True
    ) as process:
        assert "Interrupted." in process.communicate()[0]
    assert (process.returncode, len(server.calls)) == (2, 4)
    assert live(inputs, server).status == 1
    assert len(server.calls) == len({call.content for call in server.calls}) == 24


@pytest.mark.parametrize(("http_status", "status", "calls"), [(403, "PERMISSION_DENIED", 1), (500, "INTERNAL", 5)])
def test_a_failing_service_is_left_alone_and_its_words_lose_the_token(inputs, server, http_status, status, calls):
    def fail(call):
        raise Failure(http_status, status, f"No luck with {call.authorization}")

    server.answer = fail
    run = live(inputs, server)
    assert (len(server.calls), run.status) == (calls, 2)
    assert "No luck with" in clauses(run)[0]["not_measured"]
    assert server.calls[0].authorization.removeprefix("Bearer ") not in run.stdout + run.stderr


def test_offline_sends_nothing(inputs, server):
    run = live(inputs, server, "--offline")
    assert (server.calls, run.status) == ([], 2)
    assert "leave --offline out" in clauses(run)[0]["not_measured"]


@pytest.mark.full
def test_made_up_sentences_are_recorded_so_that_ci_needs_no_language_model(project, server):
    project.write("app.py", (ROOT / "examples/accuracy/redactor.py").read_text())
    server.answer = lambda call: {"entities": [{"name": "Ada", "type": "PERSON"}]}
    models = {"MLASSAY_MODELS_PYTHON": sys.executable, "MLASSAY_MODEL_TEXTS": snapshot("distilbert/distilgpt2")}
    options = ("--cases", 60, "--inputs", 30)
    paid = project.test(*options, "--answers", "live", env=server.environment | models)
    free = project.test(*options, "--offline", "--answers", "recorded", env={"MLASSAY_MODELS_PYTHON": "/no/python"})
    assert "made up by a language model" in {one["source"] for one in clauses(paid)[0]["inputs"]}
    assert clauses(free) == clauses(paid)


def snapshot(name):
    from huggingface_hub import hf_hub_download

    for file in ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"):
        path = hf_hub_download(name, file)
    return os.path.dirname(path)


def save_classifier(folder, always):
    """A real checkpoint of a few hundred weights, which gives one of its two labels to every text."""
    import torch
    from transformers import BertConfig, BertForSequenceClassification, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    sizes = {"hidden_size": 4, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 4}
    model = BertForSequenceClassification(BertConfig(vocab_size=len(words), id2label={0: "ham", 1: "spam"}, **sizes))
    with torch.no_grad():
        model.classifier.bias[always] = 9
    model.save_pretrained(folder)
    BertTokenizer(vocab={word: number for number, word in enumerate(words)}).save_pretrained(folder)


@pytest.mark.full
def test_a_pipeline_runs_its_own_model_as_that_is_today(project):
    program = read_program("live_answers/pipeline_runs_its_own_model_as_that_is_today.py")
    project.write("app.py", program)
    inputs = Inputs(project)
    for number in range(24):
        inputs.text(["ham", "spam"][number % 2], f"Message {number}", None)
    save_classifier(project.path / "model", always=0)
    poor = project.test("--offline", *OPTIONS, *inputs.media)
    assert [(one["recall"], one["evidence"], one["severity"]) for one in poor.findings] == [(0, "live", "error")]
    assert "paid calls," not in poor.stderr
    assert project.run("replay", poor.findings[0]["id"]).status == 1
    assert "hf_secret" not in project.run("recordings").stdout

    save_classifier(project.path / "model", always=1)
    (clause,) = clauses(project.test("--offline", *OPTIONS, *inputs.media))
    assert (clause["recall"], clause["precision"]) == (1, 0.5)

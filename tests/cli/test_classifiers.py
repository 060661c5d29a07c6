"""Accuracy of language models and of AWS on the user's labelled inputs, from recordings and through the real SDKs."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from program_files import read_program
from realistic import LABELS_OF, Inputs, clauses, notes

KEY = "sk-loopback-0123456789"


def completion(text):
    return {"choices": [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}}]}


def rating(score):
    return {"stop_reason": "end_turn", "content": [{"type": "text", "text": json.dumps({"spam": score})}]}


def feeling(negative):
    scores = {"Positive": 1 - negative, "Negative": negative, "Neutral": 0.0, "Mixed": 0.0}
    return {"Sentiment": "NEGATIVE" if negative > 0.5 else "POSITIVE", "SentimentScore": scores}


def candidate(text):
    return {"candidates": [{"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": "STOP"}]}


def local_reply(text):
    return {"model": "llama3.2", "done": True, "message": {"role": "assistant", "content": text}}


def conversed(text):
    return {"output": {"message": {"role": "assistant", "content": [{"text": text}]}}, "stopReason": "end_turn"}


def document(negative):
    scores = {"positive": 1 - negative, "neutral": 0.0, "negative": negative}
    sentiment = "negative" if negative > 0.5 else "positive"
    return {"id": "0", "sentiment": sentiment, "confidenceScores": scores, "sentences": [], "warnings": []}


def texts_for(project, program, call, answers):
    project.write("app.py", read_program(f"classifiers/{program}.py"))
    inputs = Inputs(project)
    for label, answer in answers.items():
        for number in range(24):
            inputs.text(label, f"Letter {number} on {label}, as it came.", answer, call)
    return inputs


@pytest.fixture
def tickets(project):
    """The model ends one of its answers with a full stop, which the program doesn't expect."""
    answers = {"billing": completion("Billing"), "outage": completion("Outage.")}
    return texts_for(project, "triage", "openai.chat_completions", answers)


@pytest.fixture
def ratings(project):
    return texts_for(project, "spam_filter", "anthropic.messages", {"junk": rating(0.8), "wanted": rating(0.1)})


@pytest.fixture
def letters(project):
    answers = {"negative": feeling(0.75), "positive": feeling(0.25)}
    return texts_for(project, "complaints", "aws.comprehend.detect_sentiment", answers)


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            http.bodies.append(body)
            http.paths.add(self.path)
            answer = json.dumps(next(answer for text, (_, answer) in http.answers.items() if text in body)).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        http.bodies, http.paths = [], set()
        threading.Thread(target=http.serve_forever, daemon=True).start()
        yield http
        http.shutdown()


def live(inputs, server):
    address = f"http://127.0.0.1:{server.server_port}"
    server.answers = inputs.answers
    environment = {
        **dict.fromkeys(("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"), KEY),
        **dict.fromkeys(("GOOGLE_API_KEY", "GEMINI_API_KEY"), KEY),
        **dict.fromkeys(("GOOGLE_GEMINI_BASE_URL", "OLLAMA_HOST"), address),
        **dict.fromkeys(("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "AWS_ENDPOINT_URL"), address),
        "AWS_DEFAULT_REGION": "us-east-1",
    }
    return inputs.project.test("--cases", 30, "--answers", "live", "--inputs", 48, *inputs.media, env=environment)


def test_a_label_that_the_program_misreads_has_a_low_recall(tickets):
    run = tickets.test("--inputs", 48, python=sys.executable)
    assert {clause["subjects"][0]: clause["recall"] for clause in clauses(run)} == {"billing": 1, "outage": 0}
    assert [(one["kind"], one["line"], one["severity"]) for one in run.findings] == [("low-recall", 10, "error")]


def test_a_threshold_on_a_models_score_is_fitted_to_the_users_two_labels(ratings):
    (finding,) = ratings.test("--inputs", 48, python=sys.executable).findings
    assert (finding["kind"], finding["fix"]["after"]) == ("poor-threshold", 1)
    assert finding["remarks"]["classes"].startswith('"junk" counts as positive')


@pytest.mark.full
@pytest.mark.parametrize(
    ("texts", "kind"), [("tickets", "low-recall"), ("ratings", "poor-threshold"), ("letters", "poor-threshold")]
)
def test_each_text_is_sent_once_through_the_real_client(request, server, texts, kind):
    inputs = request.getfixturevalue(texts)
    run = live(inputs, server)
    assert [(one["kind"], one["evidence"]) for one in run.findings] == [(kind, "live")], notes(run)
    assert "the run made 0 paid calls" in notes(live(inputs, server))
    assert len(server.bodies) == len(set(server.bodies)) >= 32


@pytest.mark.full
@pytest.mark.parametrize(
    ("program", "call", "reply", "path"),
    [
        ("triage_in_a_stream", "openai.chat_completions", completion, "/chat/completions"),
        ("triage_by_gemini", "gemini.generate_content", candidate, "/v1beta/models/gemini-2.5-flash:generateContent"),
        ("triage_by_ollama", "ollama.chat", local_reply, "/api/chat"),
        ("triage_by_bedrock", "aws.bedrock.converse", conversed, "/model/amazon.nova-lite-v1%3A0/converse"),
    ],
)
def test_a_classifier_is_measured_at_each_service_and_in_streams(project, server, program, call, reply, path):
    inputs = texts_for(project, program, call, {"billing": reply("Billing"), "outage": reply("Outage.")})
    for run in (inputs.test("--inputs", 48, python=sys.executable), live(inputs, server)):
        recalls = {clause["subjects"][0]: clause["recall"] for clause in clauses(run)}
        assert recalls == {"billing": 1, "outage": 0}, notes(run)
    assert server.paths == {path}
    assert not any(json.loads(body).get("stream") for body in server.bodies)


@pytest.mark.full
def test_a_threshold_on_azures_sentiment_is_fitted(project):
    answers = {"negative": document(0.75), "positive": document(0.25)}
    inputs = texts_for(project, "complaints_by_azure", "azure.language.analyze_sentiment", answers)
    (finding,) = inputs.test("--inputs", 48, python=sys.executable).findings
    assert (finding["kind"], finding["fix"]["after"]) == ("poor-threshold", 1)


@pytest.mark.full
def test_the_key_goes_to_no_server_that_only_the_program_names(project, tickets, server):
    source = read_program("classifiers/triage.py").replace(
        "OpenAI()", f'OpenAI(base_url="http://localhost:{server.server_port}")'
    )
    project.write("app.py", source)
    assert "set OPENAI_BASE_URL" in clauses(live(tickets, server))[0]["not_measured"]
    assert server.bodies == []


@pytest.mark.full
def test_rekognitions_labels_get_a_fix(project):
    project.write("app.py", read_program("classifiers/barrier.py"))
    inputs = Inputs(project)
    for label, name in (("car", "Car"), ("dog", "Dog")):
        answer = {"Labels": [{"Name": name, "Confidence": 97.5}]}
        inputs.pictures(label, 24, answer=answer, call="aws.rekognition.detect_labels")
    (finding,) = inputs.test("--inputs", 48, python=sys.executable).findings
    assert finding["kind"] == "low-recall" and '"Car"' in finding["fix"]["diff"]


def test_one_weak_clause_in_a_condition_that_works_is_a_note(project):
    project.write("app.py", LABELS_OF + read_program("classifiers/synonyms.py"))
    inputs = Inputs(project).pictures("fish", 12, "Water")
    for name in ("Dog", "Cat", "Bird"):
        inputs.pictures(name.lower(), 12, name)
    (finding,) = inputs.test("--inputs", 60).findings
    assert (finding["kind"], finding["severity"]) == ("low-recall", "note")
    assert finding["remarks"]["whole condition"].startswith("36 of 48")

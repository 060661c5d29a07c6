"""Which HTTP requests lead to a service. The clients' own requests are in the tests of each service."""

import fnmatch
import json
import tomllib

import botocore.session
import pytest
from mlassay.runner.clients.routes import Request, route_of
from provisions import ROOT

KEYS = ("path", "header", "body", "body_has", "verb")
KEY = {"authorization": "Bearer key"}
CHAT = {"model": "m", "messages": []}
DOCUMENTS = {"analysisInput": {"documents": []}}


def routes():
    """As the engine sends them: the calls, and then what is not answered."""
    files = [tomllib.loads(file.read_text(encoding="utf-8")) for file in sorted(ROOT.glob("catalogue/*.toml"))]
    tables = [(file, f"{file['name']}.{name}", call) for file in files for name, call in sorted(file["calls"].items())]
    tables += [(file, "unanswered", route) for file in files for route in file.get("unanswered", ())]
    return [
        {"method": method, "verb": file.get("verb"), **{key: table[key] for key in KEYS if key in table}}
        for file, method, table in tables
        if "path" in table or "header" in table
    ]


ROUTES = routes()
AWS = [route for route in ROUTES if route["method"].startswith("aws.")]
REQUESTS = [
    ("openai.chat_completions", "/v1/chat/completions", {}, CHAT),
    ("openai.chat_completions", "/openai/deployments/m/chat/completions?api-version=1", {}, {"messages": []}),
    ("openai.completions", "/v1/completions", KEY, {"model": "m", "prompt": "Hello"}),
    ("openai.responses", "/v1/responses", KEY, {"model": "m", "input": "Hello"}),
    ("openai.responses", "/v1/responses", KEY, {"model": "m", "previous_response_id": "resp_1"}),
    ("openai.responses", "/openai/responses", {"api-key": "key"}, {"prompt": {"id": "pmpt_1"}}),
    ("anthropic.messages", "/v1/messages", {"anthropic-version": "2023-06-01"}, CHAT),
    ("gemini.generate_content", "/v1beta/models/m:generateContent", {}, {"contents": []}),
    ("gemini.generate_content", "/v1beta/models/m%3AstreamGenerateContent?alt=sse", {}, {"contents": []}),
    ("azure.language.detect_language", "/language/:analyze-text", {}, {"kind": "LanguageDetection", **DOCUMENTS}),
    ("aws.rekognition.detect_labels", "/", {"x-amz-target": "RekognitionService.DetectLabels"}, {"Image": {}}),
    ("unanswered", "/v1/complete", {}, {"model": "m", "prompt": "Hello"}),
    ("unanswered", "/language/analyze-text/jobs", {}, DOCUMENTS),
    ("unanswered", "/text/analytics/v3.1/sentiment", {}, {"documents": []}),
]


def method_for(verb, path, headers, body, known=ROUTES):
    route = route_of(Request(verb, "https://any.test" + path, headers, json.dumps(body).encode()), known)
    return route and route["method"]


@pytest.mark.parametrize(("method", "path", "headers", "body"), REQUESTS)
def test_verb_address_and_body_count_only_together(method, path, headers, body):
    assert method_for("POST", path, headers, body) == method
    assert [method_for(verb, path, headers, body) for verb in ("GET", "PUT", "DELETE")] == [None] * 3
    assert method_for("POST", "/orders", KEY, body) is None
    for other in ({"model": "hatchback", "stars": 5}, ["messages"], "messages", None):
        assert method_for("POST", path, headers, other) in (None, "unanswered" if "aws" in method else None)


def test_every_route_names_its_verb_and_every_call_its_body():
    assert [route for route in ROUTES if route["verb"] is None] == []
    # Azure's image analysis is sent the picture itself, and a transcription a form.
    without_body = [route["method"] for route in ROUTES if "body_has" not in route and route["method"] != "unanswered"]
    assert without_body == ["azure.vision.analyze", "openai.transcriptions"]


@pytest.mark.parametrize("route", [one for one in AWS if "header" not in one], ids=lambda route: route["method"])
def test_a_route_of_bedrock_has_an_address_of_botocores(route):
    service = botocore.session.get_session().get_service_model("bedrock-runtime")
    model = route["path"].split("/")[2].replace("*", "x")
    calls = [service.operation_model(name).http for name in service.operation_names]
    addresses = [one["requestUri"].replace("{modelId}", model) for one in calls if one["method"] == route["verb"]]
    assert fnmatch.filter(addresses, route["path"])


@pytest.mark.parametrize("route", [one for one in AWS if "header" in one], ids=lambda route: route["method"])
def test_a_route_of_aws_asks_for_what_botocore_requires(route):
    service = botocore.session.get_session().get_service_model(route["method"].split(".")[1])
    operation = service.operation_model(route["header"][1].partition(".")[2])
    assert route["verb"] == operation.http["method"]
    # An entry with alternatives is a rule that the model has only in its prose.
    needed = [pointer[1:] for pointer in route["body_has"] if "|" not in pointer]
    option = ["EndpointArn"] if route["method"].endswith("custom_entities") else []  # which sets that call apart
    assert needed == operation.input_shape.required_members + option


def test_a_route_that_names_no_verb_or_body_takes_any():
    own = [{"method": "tagger.tag", "path": "/v1/tag"}]
    assert [method_for(verb, "/v1/tag", {}, None, own) for verb in ("GET", "POST")] == ["tagger.tag"] * 2

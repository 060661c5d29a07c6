"""mlassay.live, with the real SDK and a loopback server."""

import json
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from google.cloud import speech_v1
from google_server import Failure, GoogleServer
from json_lines import Process
from mlassay.live.calls import send
from mlassay.live.clients import checked_endpoint
from mlassay.live.errors import Refused, reply_to_exception
from provisions import ROOT, bare_interpreter

LABELS = "google.vision.label_detection"
SENTIMENT = "google.language.analyze_sentiment"
CONFIG = {"encoding": "LINEAR16", "sampleRateHertz": 16000, "languageCode": "en-US"}
RESULTS = {"results": [{"alternatives": [{"transcript": "lights on", "confidence": 0.5}]}]}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with GoogleServer(tmp_path_factory.mktemp("google")) as server, Process("mlassay.live", server.environment) as live:
        yield server, live


@pytest.fixture
def server(running):
    running[0].calls.clear()
    running[0].answer = lambda call: {}
    return running[0]


@pytest.fixture
def live(running):
    return running[1]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "input").write_bytes(b"some content")
    return tmp_path / "input"


def failing(*failure):
    def answer(call):
        raise Failure(*failure)

    return answer


def catalogued_calls():
    services = [tomllib.loads(path.read_text()) for path in sorted(ROOT.glob("catalogue/google-*.toml"))]
    return [f"{service['name']}.{call}" for service in services for call in service["calls"]]


@pytest.mark.parametrize("call", catalogued_calls())
def test_every_catalogued_call_is_sent_once(server, live, file, call):
    settings = {"streamingConfig": {"config": CONFIG}} if "streaming" in call else {"config": CONFIG}
    answer = {
        "vision": {"labelAnnotations": [{"description": "Dog", "score": 0.5}]},
        "language": {"categories": [{"name": "/News"}]} if "classify" in call else {"language": "en"},
        "speech": RESULTS,
    }[call.split(".")[1]]
    server.answer = lambda call: answer
    assert live.ask(call=call, file=file, request=settings if "speech" in call else {}) == {"answer": answer}
    assert [(one.name, one.content) for one in server.calls] == [(call.replace("streaming_", ""), b"some content")]


def test_settings_reach_the_service(server, live, file):
    live.ask(call=LABELS, file=file, request={"maxResults": 3, "imageContext": {"languageHints": ["pt"]}})
    live.ask(call=SENTIMENT, text="Olá", request={"encodingType": "UTF16", "document": {"language": "pt"}})
    live.ask(call="google.speech.recognize", file=file, request={"config": CONFIG})
    picture, text, sound = (call.body for call in server.calls)
    assert (picture["features"][0]["maxResults"], picture["imageContext"]) == (3, {"languageHints": ["pt"]})
    assert text == {"document": {"type": 1, "content": "Olá", "language": "pt"}, "encodingType": 2}
    assert sound["config"] == {**CONFIG, "encoding": 1}


def test_an_answer_has_rest_names_and_enums(server, live, file):
    server.answer = lambda call: {"faceAnnotations": [{"joyLikelihood": 5}]}
    reply = live.ask(call="google.vision.face_detection", file=file)
    assert reply == {"answer": {"faceAnnotations": [{"joyLikelihood": "VERY_LIKELY"}]}}


def test_a_refused_input_is_an_answer(server, live, file):
    server.answer = failing(400, "INVALID_ARGUMENT", "Too few tokens.")
    refusal = {"answer": {"error": {"code": 3, "message": "Too few tokens."}}}
    assert live.ask(call="google.language.classify_text", text="Hi") == refusal
    server.answer = lambda call: refusal["answer"]
    assert live.ask(call=LABELS, file=file) == refusal
    assert live.ask(call="google.speech.long_running_recognize", file=file, request={"config": CONFIG}) == refusal


@pytest.mark.parametrize(("code", "fatal"), [(13, False), (14, False), (7, True), (8, True)])
def test_an_error_for_one_picture_is_no_answer(server, live, file, code, fatal):
    server.answer = lambda call: {"error": {"code": code, "message": "Not now."}}
    reply = live.ask(call=LABELS, file=file)
    assert "Not now" in reply["error"]
    assert (reply["fatal"], len(server.calls)) == (fatal, 1)


@pytest.mark.parametrize(
    ("failure", "fatal"),
    [
        ((403, "PERMISSION_DENIED", "This API method requires billing to be enabled"), True),
        ((429, "RESOURCE_EXHAUSTED", "Quota exceeded"), True),
        ((400, "FAILED_PRECONDITION", "The project is being deleted"), True),
        ((400, "INVALID_ARGUMENT", "API key not valid"), True),
        ((500, "INTERNAL", "Internal error"), False),
        ((504, "DEADLINE_EXCEEDED", "Deadline expired"), False),
    ],
)
def test_a_failed_call_is_not_repeated(server, live, failure, fatal):
    server.answer = failing(*failure)
    reply = live.ask(call=SENTIMENT, text="Fine")
    assert failure[2] in reply["error"]
    assert (reply["fatal"], len(server.calls)) == (fatal, 1)


def test_an_unavailable_service_is_asked_again(server, live):
    server.answer = lambda call: {"language": "en"} if server.calls[1:] else failing(503, "UNAVAILABLE", "Busy")(call)
    assert live.ask(call=SENTIMENT, text="Fine") == {"answer": {"language": "en"}}
    assert len(server.calls) == 2


def test_a_call_has_a_deadline(server):
    over = threading.Event()
    server.answer = lambda call: over.wait(60) and {}
    with Process("mlassay.live", {**server.environment, "MLASSAY_LIVE_TIMEOUT": "1"}) as live:
        reply = live.ask(call=SENTIMENT, text="Fine")
    over.set()
    assert "MLASSAY_LIVE_TIMEOUT" in reply["error"]
    assert (reply["fatal"], len(server.calls)) == (False, 1)


@pytest.mark.parametrize("account", ["service", "user"])
def test_no_credential_is_repeated(server, tmp_path, account):
    secrets = [server.key["private_key_id"], *server.key["private_key"].splitlines()[1:-2]]
    env = {**server.environment, "GOOGLE_SDK_PYTHON_LOGGING_SCOPE": "google"}
    if account == "user":
        secrets = ["a-refresh-token-81", "a-client-secret-27"]
        key = {
            "type": "authorized_user",
            "client_id": "tests",
            "refresh_token": secrets[0],
            "client_secret": secrets[1],
        }
        # With a token that is still good, since the SDK would ask Google itself for a user's new one.
        key |= {"token": server.token, "expiry": "2999-01-01T00:00:00Z"}
        (tmp_path / "user.json").write_text(json.dumps(key))
        env["GOOGLE_APPLICATION_CREDENTIALS"] = str(tmp_path / "user.json")

    def echo(call):
        return f"You sent {call.authorization.split()[1]} for {' '.join(secrets)}"

    answers = [
        lambda call: failing(403, "PERMISSION_DENIED", echo(call))(call),
        lambda call: failing(400, "INVALID_ARGUMENT", echo(call))(call),
        lambda call: {"sentences": [{"text": {"content": echo(call)}}]},
    ]
    with Process("mlassay.live", env) as live:
        for server.answer in answers:
            seen = json.dumps(live.ask(call=SENTIMENT, text="Fine")) + live.stderr
            assert "You sent [hidden]" in seen
            assert not [one for one in [*secrets, *server.calls[-1].authorization[7:].split(".")] if one in seen]


@pytest.mark.parametrize("fault", ["missing", "cut off", "bad key", "the key in place of its path"])
def test_unusable_credentials_are_fatal(server, tmp_path, fault):
    path, text = tmp_path / "key.json", json.dumps(server.key)
    if fault != "missing":
        path.write_text(text[:900] if fault == "cut off" else text.replace("BEGIN PRIVATE KEY-----\\nMII", "BEGIN "))
    value = text if fault == "the key in place of its path" else str(path)
    with Process("mlassay.live", {**server.environment, "GOOGLE_APPLICATION_CREDENTIALS": value}) as live:
        reply = live.ask(call=SENTIMENT, text="Fine")
    assert "GOOGLE_APPLICATION_CREDENTIALS" in reply["error"]
    assert server.key["private_key"].splitlines()[2] not in reply["error"]
    assert (reply["fatal"], server.calls) == (True, [])


def test_python_3_6_without_a_client_says_what_to_install(server):
    with Process("mlassay.live", server.environment, bare_interpreter("3.6")) as live:
        reply = live.ask(call=SENTIMENT, text="Fine")
    assert "pip install --upgrade google-cloud-language" in reply["error"]
    assert reply["fatal"]


def test_bad_requests_cost_nothing(server, live, file):
    assert live.send("not json")["fatal"] is False
    assert live.ask(call=LABELS)["fatal"] is False
    assert "can't be read" in live.ask(call=LABELS, file=file.parent / "absent")["error"]
    assert "colour" in live.ask(call=LABELS, file=file, request={"colour": 1})["error"]
    assert live.ask(call="google.vision.transport", file=file)["fatal"] is True
    assert server.calls == []


def test_an_endpoint_is_encrypted_unless_it_is_local():
    assert checked_endpoint("vision.invalid") == "https://vision.invalid"
    assert checked_endpoint("http://127.0.0.1:80/") == "http://127.0.0.1:80"
    with pytest.raises(Refused, match="https"):
        checked_endpoint("http://vision.invalid")


def test_a_grpc_stream_gives_its_final_results():
    heard = []

    def recognize(requests, context):
        heard.extend(request.audio_content for request in requests)
        if not any(heard):
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, "No audio.")
        yield speech_v1.StreamingRecognizeResponse(results=[{"alternatives": [{"transcript": "li"}], "stability": 0.1}])
        yield speech_v1.StreamingRecognizeResponse(results=[{**RESULTS["results"][0], "is_final": True}])

    method = grpc.stream_stream_rpc_method_handler(
        recognize, speech_v1.StreamingRecognizeRequest.deserialize, speech_v1.StreamingRecognizeResponse.serialize
    )
    handler = grpc.method_handlers_generic_handler("google.cloud.speech.v1.Speech", {"StreamingRecognize": method})
    service = grpc.server(ThreadPoolExecutor(1), [handler])
    port = service.add_insecure_port("127.0.0.1:0")
    service.start()
    settings = {"streamingConfig": {"config": CONFIG, "interimResults": True}}
    try:
        with grpc.insecure_channel(f"127.0.0.1:{port}", [("grpc.enable_http_proxy", 0)]) as channel:
            client = speech_v1.SpeechClient(transport=speech_v1.SpeechClient.get_transport_class()(channel=channel))
            with pytest.raises(Exception, match="No audio") as refusal:
                send("speech", "streaming_recognize", client, b"", settings)
            assert send("speech", "streaming_recognize", client, b"ab" * 20000, settings) == RESULTS
    finally:
        service.stop(None)
    assert reply_to_exception(refusal.value) == {"answer": {"error": {"code": 3, "message": "No audio."}}}
    assert b"".join(heard) == b"ab" * 20000
    assert max(map(len, heard)) < 25000

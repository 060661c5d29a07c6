"""Programs for today's Google clients run where those are not installed."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from batches import Batch
from provisions import bare_interpreter

PROGRAMS = {
    "parameters": """
        from google.cloud import vision
        def check(client, image):
            for thing in client.object_localization(image=image, max_results=2, timeout=5).localized_object_annotations:
                if 0.71231 < thing.score < 0.71234:
                    [].pop()  # bug
    """,
    "enums": """
        from google.cloud import vision
        def check():
            found = vision.ImageAnnotatorClient().safe_search_detection({"content": b"a"}).safe_search_annotation
            if found.adult.name == "LIKELY" and found.racy == vision.Likelihood.UNLIKELY and found.spoof == 3:
                if found.medical is vision.Likelihood.VERY_LIKELY and found.violence.name == "UNKNOWN":
                    [].pop()  # bug
    """,
    "printing": """
        import json
        from google.cloud import language_v1
        from google.protobuf.json_format import MessageToDict
        def check():
            document = language_v1.types.Document(content="Fine.", type_=language_v1.Document.Type.PLAIN_TEXT)
            answer = language_v1.LanguageServiceClient().analyze_sentiment(request={"document": document})
            1 / (json.loads(type(answer).to_json(answer))["language"] == "en")
            return MessageToDict(answer._pb)["documentSentiment"]["score"]  # bug
    """,
    "waiting": """
        import asyncio
        from google.cloud import speech
        async def check():
            config = speech.RecognitionConfig(language_code="en-US")
            async with speech.SpeechAsyncClient() as client:
                calls = [client.long_running_recognize(config=config, audio={"content": c}) for c in (b"a", b"b")]
                operations = await asyncio.gather(*calls)
                stream = await client.streaming_recognize(requests=[{"streaming_config": {"config": config}}])
                async for response in stream:
                    1 / response.results[0].is_final
                return (await operations[1].result()).results[0]  # bug
    """,
    "refusal": """
        from google.api_core import exceptions
        from google.cloud import language
        def check():
            try:
                language.LanguageServiceClient().classify_text(document={"content": "Short.", "type_": "PLAIN_TEXT"})
            except exceptions.GoogleAPICallError as error:
                return 1 / (error.code != 400)  # bug
    """,
    "unanswered": """
        from google.cloud import language
        def check():  # blocked
            return language.LanguageServiceClient().moderate_text(document={"content": "Fine."})
    """,
    "discovery": """
        import base64
        import googleapiclient.discovery
        from apiclient.discovery import build
        from googleapiclient.errors import HttpError
        def labels():
            feature = {"type": "LABEL_DETECTION", "max_results": "15"}
            request = {"image": {"content": base64.b64encode(b"a").decode()}, "features": feature}
            answer = build("vision", "v1", developerKey="k").images().annotate(body={"requests": [request]}).execute()
            found = answer["responses"][0]["labelAnnotations"]  # bug
            1 / (len(found) <= 15)
            if any(0.41231 < label["score"] < 0.41234 for label in found):
                [].pop()  # bug
        def entities():
            documents = googleapiclient.discovery.build("language", "v1beta2").documents()
            body = {"document": {"type": "PLAIN_TEXT", "content": "Ada lives in London."}}
            found = documents.analyzeEntities(body=body).execute()["entities"]
            return found[0]  # bug
        def refused():
            try:
                build("language", "v1").documents().analyzeSentiment(body={"text": "Fine."}).execute()
            except HttpError as error:
                return 1 / (error.resp.status != 400 or "text" not in error.reason)  # bug
        def polled():
            service = build("speech", "v1")
            body = {"config": {"languageCode": "en-US"}, "audio": {"uri": "gs://a/b"}}
            name = service.speech().longrunningrecognize(body=body).execute()["name"]
            operation = service.operations().get(name=name).execute()
            response = operation["response"] if operation["done"] else None
            return response["results"]  # bug
    """,
}

DEAD_BRANCHES = """
    from google.cloud import language, vision
    def check(path):
        with open(path, "rb") as file:
            response = vision.ImageAnnotatorClient().face_detection(image=vision.Image(content=file.read()))
        for face in response.face_annotations:
            if face.joy_likelihood == "LIKELY":
                return 1
            if face.detection_confidence > 50:
                return 2
"""


def test_a_library_that_looks_for_a_missing_package_finds_none(project, bare_python, tmp_path):
    (tmp_path / "library").mkdir()
    (tmp_path / "library/prober.py").write_text("import importlib.util\nFOUND = importlib.util.find_spec('google')\n")
    project.write(
        "app.py",
        """
        import prober
        from google.cloud import vision
        def check():
            vision.ImageAnnotatorClient().logo_detection({"content": b"a"})
            return 1 / (prober.FOUND is not None)  # bug
        """,
    )
    run = project.test("--offline", python=bare_python, env={"PYTHONPATH": str(tmp_path / "library")})
    assert run.places == project.marked("app.py")


def without_the_clients(folder):
    """A Python that has the rest of the `google` namespace."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    installed, (packages,) = Path(sysconfig.get_path("purelib")), folder.glob("lib/*/site-packages")
    (packages / "google").mkdir()
    for name in ("_upb", "api_core", "protobuf", "rpc"):
        (packages / "google" / name).symlink_to(installed / "google" / name)
    return folder / "bin/python"


@pytest.fixture(scope="module", params=["3.6", "3.14", "partial"])
def batch(request, tmp_path_factory):
    if request.param == "partial":
        python = without_the_clients(tmp_path_factory.mktemp("python"))
    else:
        python = bare_interpreter(request.param)
    return Batch(tmp_path_factory, PROGRAMS, "--offline", header="", python=python)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


def test_dead_branches_are_those_of_the_real_client(project, bare_python):
    project.write("app.py", DEAD_BRANCHES)
    real, supplied = (project.test("--offline", python=python) for python in (sys.executable, bare_python))
    assert supplied.places == real.places == [("dead-branch", "app.py", 6), ("dead-branch", "app.py", 8)]
    assert [one["message"] for one in supplied.findings] == [one["message"] for one in real.findings]

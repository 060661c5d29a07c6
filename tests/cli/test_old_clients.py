"""Programs for the generations that Google's packages dropped run on today's packages, and on none."""

import sys

import pytest
from batches import Batch
from provisions import bare_interpreter

PROGRAMS = {
    "labels": """
        import io
        from google.cloud import vision
        from google.cloud.vision import types
        def check(path):
            client = vision.ImageAnnotatorClient()
            with io.open(path, "rb") as file:
                response = client.label_detection(types.Image(content=file.read()), 3)
            1 / (len(response.label_annotations) <= 3 and response.HasField("error") == (response.error.code != 0))
            for label in response.label_annotations:
                if 0.61231 < label.score < 0.61234:
                    [].pop()  # bug
    """,
    "dropped_name_after_the_client": """
        import json
        from google.cloud import vision
        from google.protobuf.json_format import MessageToJson
        client = vision.ImageAnnotatorClient()
        def check():
            image = vision.types.Image()
            image.source.image_uri = "gs://bucket/photo.jpg"
            features = [{"type": vision.enums.Feature.Type.FACE_DETECTION}]
            response = client.annotate_image({"image": image, "features": features})
            names = ("UNKNOWN", "VERY_UNLIKELY", "UNLIKELY", "POSSIBLE", "LIKELY", "VERY_LIKELY")
            as_json = json.loads(MessageToJson(response)).get("faceAnnotations", [])
            for face, printed in zip(response.face_annotations, as_json):
                1 / (names[face.joy_likelihood] == printed.get("joyLikelihood", "UNKNOWN"))
                1 / ("{} {!r}".format(face.joy_likelihood, face.joy_likelihood).replace(" ", "").isdigit())
            batch = client.batch_annotate_images([{"image": image, "features": features}])
            return batch.responses[0].face_annotations[0]  # bug
    """,
    "file_as_image": """
        import io
        from google.cloud import vision_v1
        from google.cloud.vision_v1 import enums, types
        def check():
            client = vision_v1.ImageAnnotatorClient(None, None)
            1 / (types.Feature(type=enums.Feature.Type.TEXT_DETECTION).type == types.Feature.TEXT_DETECTION)
            return client.text_detection(io.BytesIO(b"picture")).text_annotations[0]  # bug
    """,
    "entities": """
        from google.cloud import language
        from google.cloud.language import enums, types
        def check():
            client = language.LanguageServiceClient()
            document = types.Document(content="Ada paid $25 in London.".encode(), type=enums.Document.Type.PLAIN_TEXT)
            client.analyze_sentiment({"content": "Fine.", "type": 1, "language": None}, enums.EncodingType.UTF8)
            for entity in client.analyze_entities(document, encoding_type="UTF32").entities:
                if enums.Entity.Type(entity.type).name == "PRICE":
                    int(entity.name)  # bug
    """,
    "refusal": """
        from google.api_core.exceptions import InvalidArgument
        from google.cloud import language_v1
        def check():
            document = {"content": "Too short.", "type": language_v1.enums.Document.Type.PLAIN_TEXT}
            try:
                language_v1.LanguageServiceClient().classify_text(document)
            except InvalidArgument as error:
                return 1 / ("too few tokens" not in error.message)  # bug
    """,
    "words": """
        from google.cloud import speech
        from google.cloud.speech import types
        from google.cloud.speech_v1.gapic import enums
        def check():
            client = speech.SpeechClient()
            config = types.RecognitionConfig(
                encoding=types.RecognitionConfig.LINEAR16, language_code="en-US", enable_word_time_offsets=True,
                speech_contexts=[types.SpeechContext(phrases=None)])
            1 / (config.encoding == enums.RecognitionConfig.AudioEncoding.LINEAR16)
            for result in client.recognize(config, types.RecognitionAudio(content=b"one")).results[:1]:
                end = result.alternatives[0].words[0].end_time
                1 / (end.seconds + end.nanos / 1e9 == 0.3)
            requests = [types.StreamingRecognizeRequest(audio_content=b"two")]
            for response in client.streaming_recognize(types.StreamingRecognitionConfig(config=config), requests):
                1 / response.results[0].is_final
            return client.long_running_recognize(config, {"uri": "gs://a/b"}).result(timeout=9).results[0]  # bug
    """,
    "old_beta": """
        from google.cloud.vision import types
        from google.cloud import vision_v1p3beta1 as vision
        def check():
            return vision.ImageAnnotatorClient().text_detection(types.Image(content=b"a")).text_annotations[0]  # bug
    """,
    "betas": """
        from google.cloud import language_v1beta2, speech_v1p1beta1 as speech, vision_v1p1beta1 as vision
        def faces():
            return vision.ImageAnnotatorClient().face_detection(vision.Image(content=b"a")).face_annotations[0]  # bug
        def mood():
            client = language_v1beta2.LanguageServiceClient()
            answer = client.analyze_sentiment(document={"content": "Fine.", "type_": 1})
            return 1 / answer.document_sentiment.score  # bug
        def speakers():
            config = speech.RecognitionConfig(language_code="en-US", enable_speaker_diarization=True)
            operation = speech.SpeechClient().long_running_recognize(config=config, audio={"content": b"a"})
            results = operation.result().results
            1 / all(result.alternatives[0].words[0].speaker_tag for result in results)
            return results[0]  # bug
    """,
    "language_2": """
        from google.cloud import language_v2
        def check():
            document = {"content": "Ada lives in London.", "type_": "PLAIN_TEXT", "language_code": "en"}
            answer = language_v2.LanguageServiceClient().analyze_entities(request={"document": document})
            1 / (answer.language_code == "en" and answer.language_supported)
            1 / all(0 < mention.probability <= 1 for entity in answer.entities for mention in entity.mentions)
            return [entity.salience for entity in answer.entities]  # bug
    """,
    "vision_of_2017": """
        from google.cloud import vision
        from google.cloud.vision.feature import Feature, FeatureTypes
        from google.cloud.vision.likelihood import Likelihood
        def faces():
            for face in vision.Client(project="p").image(content=b"a").detect_faces(limit=2):
                1 / (face.joy is face.emotions.joy and face.joy.value == face.joy.name)
                1 / (face.bounds.vertices[0].x_coordinate <= face.landmarks.left_eye.position.x_coordinate)
                if face.anger == Likelihood.POSSIBLE and 12.341 < face.angles.pan < 12.342:
                    [].pop()  # bug
        def everything():
            image = vision.Client().image(source_uri="gs://bucket/photo.jpg")
            for name in "crop_hints full_text landmarks logos properties safe_search text web".split():
                getattr(image, "detect_" + name)()
            return image.detect([Feature(FeatureTypes.LABEL_DETECTION, 1)])[0].labels[0].description  # bug
    """,
    "language_of_2017": """
        from google.cloud import language
        def check():
            document = language.Client().document_from_text("Ada lives in London. It is fine.")
            1 / (document.annotate_text().tokens[0].text_content == "Ada")
            1 / (abs(document.analyze_sentiment().sentiment.score) <= 1)
            for entity in document.analyze_entities().entities:
                if entity.entity_type == "LOCATION":
                    entity.metadata["wikipedia_url"]  # bug
    """,
    "speech_of_2017": """
        import io
        from google.cloud import speech
        def check():
            client = speech.Client()
            for result in client.sample(stream=io.BytesIO(b"a"), encoding="FLAC").streaming_recognize("en-US"):
                1 / result.is_final
            sample = client.sample(content=b"b", encoding=speech.Encoding.LINEAR16, sample_rate_hertz=16000)
            results = sample.recognize(language_code="en-US")  # bug
            if results[0].transcript == "open the door":
                [].pop()  # bug
    """,
    "credentials": """
        import google.auth
        from google.cloud import language, vision
        from google.oauth2 import service_account
        def check():
            key = service_account.Credentials.from_service_account_file("missing.json").with_scopes(["all"])
            vision.ImageAnnotatorClient.from_service_account_json("C:/missing.json")
            vision.ImageAnnotatorClient(client_options={"api_key": "key"})
            vision.ImageAnnotatorClient(credentials=google.auth.load_credentials_from_file("missing.json")[0])
            answer = language.LanguageServiceClient(credentials=key).analyze_sentiment(document={"content": "Fine."})
            return 1 / answer.document_sentiment.score  # bug
    """,
}


@pytest.fixture(scope="module", params=["installed", "3.6"])
def batch(request, tmp_path_factory):
    python = sys.executable if request.param == "installed" else bare_interpreter(request.param)
    return Batch(tmp_path_factory, PROGRAMS, "--offline", header="", python=python)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


def test_the_old_order_of_arguments_still_fails_in_a_program_for_todays_client(project):
    project.write(
        "app.py",
        """
        from google.cloud import speech
        def check():
            config = speech.RecognitionConfig(language_code="en-US")
            return speech.SpeechClient().recognize(config, speech.RecognitionAudio(content=b"a"))
        """,
    )
    (finding,) = project.test("--offline").findings
    assert (finding["line"], finding["exception"]) == (4, "TypeError")

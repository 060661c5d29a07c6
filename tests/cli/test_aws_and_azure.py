"""Programs on the real clients of AWS and Azure, without credentials."""

import inspect
import json

import pytest
from batches import batch_fixture

# An `assert` would count as a refusal, so a program divides by what must hold.
AWS = """
    import boto3
    from botocore.validate import validate_parameters
    rekognition = boto3.Session(profile_name="studio").client("rekognition")
    comprehend = boto3.client("comprehend", region_name="YOUR REGION")
    PHOTO = {"S3Object": {"Bucket": "photos", "Name": "cat.jpg"}}
    TEXT = {"Text": "Ada met Bob in Oslo, twice.", "LanguageCode": "en"}

    def _checked(client, operation, answer):
        del answer["ResponseMetadata"]
        validate_parameters(answer, client.meta.service_model.operation_model(operation).output_shape)
        return answer
"""
AZURE = """
    import os
    from azure.core.credentials import AzureKeyCredential
"""
PROGRAMS = {
    "labels": AWS
    + """
    def keywords(path):
        with open(path, "rb") as file:
            labels = rekognition.detect_labels(Image={"Bytes": file.read()}, MaxLabels=3, MinConfidence=70)["Labels"]
        1 / (len(labels) <= 3)
        for label in labels:
            if label["Confidence"] >= 0.75:  # dead
                print(label["Instances"][0])  # bug
            if label["Name"] == "dog":  # dead
                return "dog"
            if label["Confidence"] > 60:
                print("caution is no slip")
    """,
    "after_an_upload": AWS
    + """
    def archive():
        labels = rekognition.detect_labels(Image=PHOTO)["Labels"]
        boto3.client("s3").put_object(Bucket="results", Key="labels.txt", Body=str(labels))
        return labels[0]  # bug
    """,
    "stopped_before_its_call": AWS
    + """
    def read(path):  # blocked
        boto3.client("s3").upload_file(path, "photos", "sign.jpg")
        return rekognition.detect_text(Image={"S3Object": {"Bucket": "b", "Name": "sign.jpg"}})["TextDetections"][0]
    """,
    "faces": AWS
    + """
    def without_attributes():
        return [face["Emotions"] for face in rekognition.detect_faces(Image=PHOTO)["FaceDetails"]]  # bug

    def with_attributes():
        answer = _checked(rekognition, "DetectFaces", rekognition.detect_faces(Image=PHOTO, Attributes=["ALL"]))
        for face in answer["FaceDetails"]:
            1 / (face["AgeRange"]["Low"] <= face["AgeRange"]["High"])
            if face["Emotions"][0]["Type"] == "JOY":  # dead
                return True

    def no_face():
        return rekognition.compare_faces(SourceImage=PHOTO, TargetImage=PHOTO)["FaceMatches"]  # bug

    def no_face_handled():
        try:
            answer = rekognition.search_faces_by_image(CollectionId="staff", Image=PHOTO)
        except rekognition.exceptions.InvalidParameterException:
            return None
        return _checked(rekognition, "SearchFacesByImage", answer)
    """,
    "aws_shapes": AWS
    + """
    def pictures():
        _checked(rekognition, "DetectText", rekognition.detect_text(Image=PHOTO))
        _checked(rekognition, "DetectModerationLabels", rekognition.detect_moderation_labels(Image=PHOTO))
        _checked(rekognition, "RecognizeCelebrities", rekognition.recognize_celebrities(Image=PHOTO))

    def texts():
        for entity in _checked(comprehend, "DetectEntities", comprehend.detect_entities(**TEXT))["Entities"]:
            1 / (TEXT["Text"][entity["BeginOffset"] : entity["EndOffset"]] == entity["Text"])
        _checked(comprehend, "DetectKeyPhrases", comprehend.detect_key_phrases(**TEXT))
        _checked(comprehend, "DetectPiiEntities", comprehend.detect_pii_entities(**TEXT))
        1 / (len(_checked(comprehend, "DetectSyntax", comprehend.detect_syntax(**TEXT))["SyntaxTokens"]) == 8)
        comprehend.detect_dominant_language(Text="Hi")["Languages"][0]["LanguageCode"]
        results = comprehend.batch_detect_sentiment(TextList=["a", "b"], LanguageCode="en")["ResultList"]
        scores = results[1]["SentimentScore"]
        1 / (abs(sum(scores.values()) - 1) < 1e-6 and scores[results[1]["Sentiment"].title()] == max(scores.values()))

    def unanswered():  # blocked
        return comprehend.detect_sentiment(**TEXT), comprehend.detect_targeted_sentiment(**TEXT)
    """,
    "azure_text": AZURE
    + """
    from azure.ai.textanalytics import TextAnalyticsClient
    client = TextAnalyticsClient("<your endpoint>", AzureKeyCredential(os.getenv("KEY")))

    def blank(text):
        return client.analyze_sentiment([text])[0].sentiment  # suspect

    def mixed():
        result = client.analyze_sentiment(["Fine. Awful."])[0]
        1 / (len(result.sentences) == 2)
        if result.confidence_scores.negative > 50:  # dead
            return None
        return {"positive": 1, "neutral": 0, "negative": -1}[result.sentiment]  # bug

    def shapes():
        documents = ["Ada met Bob in Oslo.", " "]
        good, bad = client.recognize_pii_entities(documents)
        1 / (bad.is_error and len(good.redacted_text) == len(documents[0]))
        1 / all(entity.text in documents[0] for entity in client.recognize_entities(documents)[0].entities)
        1 / all(phrase in documents[0] for phrase in client.extract_key_phrases(documents)[0].key_phrases)
        return client.detect_language(documents)[0].primary_language.iso6391_name.upper()
    """,
    "azure_pictures": AZURE
    + """
    from azure.ai.vision.imageanalysis import ImageAnalysisClient
    from azure.ai.vision.imageanalysis.models import VisualFeatures
    client = ImageAnalysisClient(endpoint=os.environ["ENDPOINT"], credential=AzureKeyCredential(os.environ["KEY"]))

    def not_asked_for(data):
        return client.analyze(image_data=data, visual_features=[VisualFeatures.TAGS]).caption.text  # bug

    def everything():
        result = client.analyze_from_url("https://pages.test/a.jpg", visual_features=list(VisualFeatures))
        if result.caption.confidence > 80:  # dead
            return None
        print([one.tags[0].name for one in result.objects.list], [one.bounding_box.width for one in result.people.list])
        return result.read.blocks[0].lines[0].words[0].confidence  # bug
    """,
}


batch = batch_fixture(PROGRAMS, "--offline", "--cases", "40", header="")


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


def test_a_share_is_mended_to_a_percentage(batch):
    diffs = [finding["fix"]["diff"] for finding in batch.findings("labels") if finding["fix"]]
    assert any('["Confidence"] >= 75:' in diff for diff in diffs), diffs


def test_boto3_for_storage_is_no_service(project):
    project.write("store.py", "import boto3\ndef detect(image): return boto3.client('s3'), image.detect_labels()\n")
    assert project.scan().target("detect")["status"] == "skipped"


def _paths(value, path=""):
    if isinstance(value, dict):
        return {inner for key, item in value.items() for inner in _paths(item, f"{path}/{key}")}
    return {inner for item in value for inner in _paths(item, path)} if isinstance(value, list) else {path}


def test_answers_have_every_field_of_recorded_ones(project, test_data):
    calls = {
        "aws-rekognition/detect-labels": "rekognition.detect_labels(Image=PHOTO)",
        "aws-rekognition/detect-faces": "rekognition.detect_faces(Image=PHOTO, Attributes=['ALL'])",
        "aws-rekognition/detect-moderation-labels": "rekognition.detect_moderation_labels(Image=PHOTO)",
        "aws-comprehend/detect-entities": "comprehend.detect_entities(**TEXT)",
        "aws-comprehend/detect-key-phrases": "comprehend.detect_key_phrases(**TEXT)",
        "aws-comprehend/detect-syntax": "comprehend.detect_syntax(**TEXT)",
    }
    source = AWS + "\n    from shapes import _paths\n"
    for number, (name, call) in enumerate(calls.items()):
        recorded = sorted(_paths(json.loads((test_data / f"responses/{name}.json").read_text())))
        source += f"\n    def has_all_{number}():\n        1 / (not _paths({call}) >= set({recorded}))  # bug\n"
    project.write("shapes.py", inspect.getsource(_paths))
    project.write("recorded.py", source)
    assert project.test("--offline", "--cases", "30").places == project.marked("recorded.py")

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

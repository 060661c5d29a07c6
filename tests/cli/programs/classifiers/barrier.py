import boto3


def opens(content):
    answer = boto3.client("rekognition").detect_labels(Image={"Bytes": content})
    if "Vehicle" in [label["Name"] for label in answer["Labels"]]:
        return True
    return False

import boto3
from botocore.exceptions import ClientError

def best_match(picture):
    boto3.client("s3").put_object(Bucket="photos", Key="last", Body=picture)
    try:
        answer = boto3.client("rekognition").search_faces_by_image(CollectionId="c", Image={"Bytes": picture})
    except ClientError as error:
        return error.response["Error"]["Code"]
    return answer["FaceMatches"][0]  # bug

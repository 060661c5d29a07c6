def read(path):  # blocked
    boto3.client("s3").upload_file(path, "photos", "sign.jpg")
    return rekognition.detect_text(Image={"S3Object": {"Bucket": "b", "Name": "sign.jpg"}})["TextDetections"][0]

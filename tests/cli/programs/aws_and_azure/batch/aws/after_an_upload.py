def archive():
    labels = rekognition.detect_labels(Image=PHOTO)["Labels"]
    boto3.client("s3").put_object(Bucket="results", Key="labels.txt", Body=str(labels))
    return labels[0]  # bug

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

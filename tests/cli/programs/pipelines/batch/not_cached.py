classifier = pipeline("text-classification", model="nobody/nothing")

def label(text):  # blocked
    return classifier(text)[0]["label"]

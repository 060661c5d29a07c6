sorter = pipeline("zero-shot-classification")

def own_labels(text):
    return sorter(text, candidate_labels=["urgent", "routine"])["labels"][0] == "Urgent"  # dead

def given_labels(text, labels):
    return sorter(text, labels)["labels"][0] == "urgent"

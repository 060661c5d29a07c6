sorter = pipeline("zero-shot-classification")

def of_none():
    return sorter([], candidate_labels=["urgent", "routine"])  # bug

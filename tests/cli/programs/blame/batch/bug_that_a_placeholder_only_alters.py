def mean():
    statistics = {"mean": 0.5}
    if os.path.exists("statistics.json"):
        with open("statistics.json") as file:
            statistics = json.load(file)
    return statistics["maen"]  # bug

import csv
import json
import pickle

def tag():
    settings = json.load(open("settings.json"))
    with open("prices.csv") as file:
        prices = {row[0]: float(row[1]) for row in csv.reader(file)}
    with open("model.pkl", "rb") as file:
        model = pickle.load(file)
    name = _labels(open(settings["picture"], "rb").read())[0]  # bug
    return model.predict([prices.get(name, 0)])

import json, os
from transformers import pipeline
os.makedirs("model", exist_ok=True)
with open("model/config.json", "w") as file:
    json.dump({"id2label": {"0": "ham", "1": "spam"}}, file)

def is_spam(text):
    return pipeline("text-classification", model="./model")(text)[0]["label"] == "SPAM"  # dead

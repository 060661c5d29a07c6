from pathlib import Path
from transformers import pipeline

classify = pipeline("text-classification", model=str(Path(__file__).parent / "model"), token="hf_secret")

def is_spam(text):
    return classify(text)[0]["label"] == "spam"

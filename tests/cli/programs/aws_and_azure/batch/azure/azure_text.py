from azure.ai.textanalytics import TextAnalyticsClient
client = TextAnalyticsClient("<your endpoint>", AzureKeyCredential(os.getenv("KEY")))

def blank(text):
    return client.analyze_sentiment([text])[0].sentiment  # suspect

def mixed():
    result = client.analyze_sentiment(["Fine. Awful."])[0]
    1 / (len(result.sentences) == 2)
    if result.confidence_scores.negative > 50:  # dead
        return None
    return {"positive": 1, "neutral": 0, "negative": -1}[result.sentiment]  # bug

def shapes():
    documents = ["Ada met Bob in Oslo.", " "]
    good, bad = client.recognize_pii_entities(documents)
    1 / (bad.is_error and len(good.redacted_text) == len(documents[0]))
    1 / all(entity.text in documents[0] for entity in client.recognize_entities(documents)[0].entities)
    1 / all(phrase in documents[0] for phrase in client.extract_key_phrases(documents)[0].key_phrases)
    return client.detect_language(documents)[0].primary_language.iso6391_name.upper()

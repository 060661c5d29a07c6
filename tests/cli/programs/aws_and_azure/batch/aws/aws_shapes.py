def pictures():
    _checked(rekognition, "DetectText", rekognition.detect_text(Image=PHOTO))
    _checked(rekognition, "DetectModerationLabels", rekognition.detect_moderation_labels(Image=PHOTO))
    _checked(rekognition, "RecognizeCelebrities", rekognition.recognize_celebrities(Image=PHOTO))

def texts():
    for entity in _checked(comprehend, "DetectEntities", comprehend.detect_entities(**TEXT))["Entities"]:
        1 / (TEXT["Text"][entity["BeginOffset"] : entity["EndOffset"]] == entity["Text"])
    _checked(comprehend, "DetectKeyPhrases", comprehend.detect_key_phrases(**TEXT))
    _checked(comprehend, "DetectPiiEntities", comprehend.detect_pii_entities(**TEXT))
    1 / (len(_checked(comprehend, "DetectSyntax", comprehend.detect_syntax(**TEXT))["SyntaxTokens"]) == 8)
    comprehend.detect_dominant_language(Text="Hi")["Languages"][0]["LanguageCode"]
    batch = comprehend.batch_detect_sentiment(TextList=["a", "b"], LanguageCode="en")
    for result in _checked(comprehend, "BatchDetectSentiment", batch)["ResultList"]:
        scores = result["SentimentScore"]
        1 / (abs(sum(scores.values()) - 1) < 1e-6 and scores[result["Sentiment"].title()] == max(scores.values()))

def unanswered():  # blocked
    return comprehend.detect_sentiment(**TEXT), comprehend.detect_targeted_sentiment(**TEXT)

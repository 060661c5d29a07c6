def of_second():
    answer = comprehend.batch_detect_sentiment(TextList=["Good.", "Bad."], LanguageCode="en")
    return answer["ResultList"][1]["Sentiment"]  # bug

def by_position():
    answer = comprehend.batch_detect_sentiment(TextList=["Good.", "Bad."], LanguageCode="en")
    return {one["Index"]: one.get("Sentiment") or one["ErrorCode"] for one in answer["ResultList"] + answer["ErrorList"]}

def of_a_book():
    return comprehend.detect_sentiment(Text="It went on and on. " * 300, LanguageCode="en")  # rejected

from google.api_core.exceptions import ServiceUnavailable
def _confidence(content):
    try:
        labels = _labels(content)
    except ServiceUnavailable:
        return -1
    return labels[0].score if labels else 0.0
def verdict(content):
    confidence = _confidence(content)
    if confidence < 0:
        return "try later"
    return "done"

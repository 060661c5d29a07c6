"""Advises a gardener, using a service of the project's own. One of its diagnoses has no advice."""

import json
from urllib.request import urlopen

from mlassay import an

ADVICE = {"healthy": "Carry on.", "mildew": "Give it more air."}


@an.service(answer={"disease": an.froms(["healthy", "mildew", "rust"]), "confidence": an.floats(0, 1)})
def diagnose(photo):
    with urlopen("https://leaves.example/v1/diagnose", photo) as response:
        return json.load(response)


def advice_for(photo):
    diagnosis = diagnose(photo)
    if diagnosis["confidence"] < 0.6:
        return "Take a sharper photo."
    return ADVICE[diagnosis["disease"]]

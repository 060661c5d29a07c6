"""A recorded answer means what it means in the service's JSON mapping, or is left out by name."""

import pytest
from program_files import read_program
from realistic import SENTIMENT_OF, Inputs, notes

MOOD = SENTIMENT_OF + 'def mood(text):\n    return "sad" if _sentiment(text).score < 0 else "happy"\n'
OVER_REST = read_program("recording_forms/over_rest.py")


def run_on(project, program, spell):
    project.write("app.py", program)
    inputs = Inputs(project)
    for day in range(24):
        label, score = ("positive", 0.6) if day % 2 else ("negative", -0.6)
        inputs.text(label, f"Day {day}", spell(score))
    return inputs.test()


@pytest.mark.parametrize("program", [MOOD, OVER_REST], ids=["client", "rest"])
@pytest.mark.parametrize(
    "spell",
    [
        lambda score: {"documentSentiment": {"score": str(score), "magnitude": "1"}},
        lambda score: {"document_sentiment": {"score": score, "magnitude": None}, "sentences": None},
    ],
    ids=["quoted", "underscores and null"],
)
def test_another_spelling_gives_the_same_answer(project, program, spell):
    run = run_on(project, program, spell)
    (clause,) = run.target("mood")["accuracy"]
    assert (run.status, run.findings) == (0, [])
    assert {one["answer"]["documentSentiment"]["score"] for one in clause["inputs"]} == {-0.6, 0.6}


@pytest.mark.parametrize(
    ("spell", "field"),
    [
        (lambda score: {"documentSentiment": {"score": str(score).replace(".", ",")}}, "documentSentiment.score"),
        (lambda score: {"sentences": [{"text": {"beginOffset": True}}]}, "sentences[0].text.beginOffset"),
        (lambda score: {"response": {"documentSentiment": {"score": score}}}, "response"),
    ],
)
def test_what_the_service_cannot_have_given_is_named_and_blames_nobody(project, spell, field):
    run = run_on(project, MOOD, spell)
    assert (run.status, run.findings) == (2, []) and f"its `{field}` is not" in notes(run)

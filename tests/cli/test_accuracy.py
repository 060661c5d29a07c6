"""Recall and thresholds, measured on recorded answers."""

import json

import pytest
from program_files import read_program
from realistic import GATE, LABELS_OF, SENTIMENT_OF, Inputs, clauses, labelled, meant, notes


@pytest.fixture
def inputs(project):
    return Inputs(project)


@pytest.fixture
def gate(project, inputs):
    project.write("app.py", GATE)
    return inputs


def added_line(finding):
    return next(line[1:].strip() for line in finding["fix"]["diff"].splitlines()[3:] if line.startswith("+"))


def test_low_recall_gets_related_labels_as_its_fix(gate):
    run = gate.traffic().test()
    ((finding,), (clause,)) = run.findings, clauses(run)
    assert (finding["kind"], finding["severity"], finding["evidence"]) == ("low-recall", "error", "recorded")
    assert (finding["line"], finding["recall"], clause["precision"]) == (10, 0.25, 1)
    assert clause["interval"] == pytest.approx([0.102, 0.495], abs=0.001)
    assert added_line(finding) == 'if "Vehicle" in _labels(picture) or "Car" in _labels(picture):'
    assert finding["fix"]["before"] < finding["fix"]["after"] == 1
    assert run.status == 1


def test_each_kind_of_input_is_both_fitted_to_and_scored_on(gate):
    (finding,) = gate.pictures("car", 10, "Car").pictures("bus", 10, "Bus").test().findings
    assert (finding["fix"]["before"], finding["fix"]["after"]) == (0, 1)


def test_it_is_a_warning_while_the_interval_includes_the_threshold(gate):
    gate.pictures("car", 8, "Vehicle").pictures("car", 4, "Car")
    assert [finding["severity"] for finding in gate.test().findings] == ["warning"]
    relaxed = gate.test("--recall", 0.6)
    assert (relaxed.findings, relaxed.status) == ([], 0)


def test_the_service_is_the_limit_where_no_related_label_helps(gate):
    (finding,) = gate.pictures("car", 12, "Sky").test().findings
    assert finding["fix"] is None
    shown = gate.project.run("replay", finding["id"]).stdout
    assert "the service is the limit" in shown
    assert 'png, which got "Sky"' in shown


def test_a_fix_does_not_take_the_inputs_of_another_clause(project, inputs):
    body = read_program("accuracy/fix_does_not_take_the_inputs_of_another_clause.py")
    project.write("app.py", LABELS_OF + body)
    inputs.pictures("dog", 12, "Dog").pictures("dog", 8, "Carnivore").pictures("cat", 20, "Carnivore", "Cat")
    (finding,) = inputs.test().findings
    assert (finding["recall"], finding["fix"]) == (0.6, None)


def test_a_category_is_fixed_with_those_below_it(project, inputs):
    program = read_program("accuracy/category_is_fixed_with_those_below_it.py")
    project.write("app.py", program)
    for number in range(12):
        answer = {"categories": [{"name": "/Sports/Team Sports", "confidence": 0.9}]}
        inputs.text("sports", f"Match {number}", answer, "google.language.classify_text")
    (finding,) = [finding for finding in inputs.test().findings if finding["kind"] == "low-recall"]
    assert 'category.name.startswith("/Sports")' in added_line(finding)


@pytest.mark.parametrize(
    ("count", "options", "reason"),
    [(9, [], "it had 9 inputs and needs 10: give more with --media"), (12, ["--inputs", 18], "raise --inputs to 20")],
)
def test_under_ten_inputs_is_not_measured(gate, count, options, reason):
    run = gate.pictures("car", count, "Car").test(*options)
    assert reason in clauses(run)[0]["not_measured"]
    assert (run.findings, run.status) == ([], 2)


def test_the_summary_says_when_nothing_was_measured(gate):
    report = gate.project.write("run.json", gate.pictures("car", 3, "Car").test().stdout)
    run = gate.project.run("merge", report)
    assert (run.status, "No findings. No accuracy could be measured." in run.stdout) == (2, True), run.stdout


def test_inputs_are_paired_with_the_arguments_that_lead_to_the_clause(project, inputs):
    body = read_program("accuracy/inputs_are_paired_with_the_arguments_that_lead_to_the_clause.py")
    project.write("app.py", LABELS_OF + body)
    run = inputs.traffic().test("--cases", 100)
    assert [finding["recall"] for finding in run.findings] == [0.25]


def test_a_clause_within_another_is_measured_on_what_gets_there(project, inputs):
    body = read_program("accuracy/clause_within_another_is_measured_on_what_gets_there.py")
    project.write("app.py", LABELS_OF + body)
    inputs.pictures("truck", 12, "Vehicle", "Truck").pictures("truck", 3, "Truck")
    recalls = {clause["subjects"][0]: clause["recall"] for clause in clauses(inputs.test())}
    assert recalls == {"Vehicle": 0.8, "Truck": 1}


def test_an_emotion_is_measured_whichever_way_its_clause_points(project, inputs):
    program = read_program("accuracy/emotion_is_measured_whichever_way_its_clause_points.py")
    project.write("app.py", program)
    for count, likelihood in [(9, "VERY_LIKELY"), (1, "UNLIKELY")]:
        answer = {"faceAnnotations": [{"sorrowLikelihood": likelihood}]}
        inputs.pictures("sad", count, answer=answer, call="google.vision.face_detection")
    assert [(clause["subjects"], clause["recall"]) for clause in clauses(inputs.test())] == [(["sorrow"], 0.9)]


def test_a_substring_of_unrelated_labels_gets_a_note(project, inputs):
    project.write(
        "app.py", LABELS_OF + 'def alarm(picture):\n    return "fire" in " ".join(_labels(picture)).lower()\n'
    )
    vocabulary = project.path.parent / "vocab/open-images/class-descriptions.csv"
    vocabulary.parent.mkdir(parents=True)
    vocabulary.write_text("/m/1,Fire\n/m/2,Wildfire\n/m/3,Fireworks\n/m/4,Dog\n")
    run = inputs.pictures("fire", 10, "Fire").test("--data", vocabulary.parents[1])
    (note,) = run.findings
    assert (note["severity"], run.status) == ("note", 0)
    assert note["message"] == '"fire" is also part of "Fireworks": compare whole labels'


def test_a_crash_on_a_realistic_input_is_reported_and_replays(project, inputs):
    body = read_program("accuracy/crash_on_a_realistic_input_is_reported_and_replays.py")
    file = project.write("app.py", LABELS_OF + body)
    inputs.pictures("car", 11, "Vehicle").pictures("car", 1, "Vehicle", "Car", "Road")
    (crash,) = [finding for finding in inputs.test().findings if finding["kind"] == "crash"]
    assert (crash["exception"], crash["line"], crash["evidence"]) == ("KeyError", 11, "recorded")
    assert crash["answers"][0]["answer"] == labelled("Vehicle", "Car", "Road")
    assert project.run("replay", crash["id"]).status == 1
    file.write_text(file.read_text().replace('{}["small"]', '"small"'))
    assert project.run("replay", crash["id"]).status == 0


def test_a_replay_measures_again_until_an_edit_is_enough(project, gate):
    (finding,) = gate.traffic().test().findings
    assert project.run("replay", finding["id"]).status == 1
    project.write("app.py", GATE.replace("in _labels(picture)", "in _labels(picture)[:5]"))
    assert project.run("replay", finding["id"]).status == 1
    project.write("app.py", GATE)
    assert project.run("fix", "--apply").status == 0
    mended = project.run("replay", finding["id"])
    assert (mended.status, mended.stdout.splitlines()[-1]) == (0, "It no longer fails.")


def test_missing_and_broken_recordings_and_pictures_are_counted_or_named(gate):
    gate.pictures("car", 14, "Vehicle")
    (gate.photos / "car/torn.jpg").write_bytes(b"\xff\xd8\xff\xe0 and no more")
    odd = json.dumps({**json.loads(gate.lines[2]), "answer": {"labelAnnotations": [{"description": [7]}]}})
    run = gate.test(lines=[gate.lines[0][:40], "", '{"call": "x"}', odd, *gate.lines[3:]])
    (clause,) = clauses(run)
    assert (len(meant(clause)), clause["recall"], run.findings) == (11, 1, [])
    assert clause["left_out"] >= 3
    for named in [
        "recordings.jsonl:1 is left out",
        "recordings.jsonl:3 is left out",
        "car/torn.jpg",
        "[0].description`",
    ]:
        assert named in notes(run)


def test_without_recordings_nothing_passes(gate):
    gate.pictures("car", 12, "Vehicle")
    few = gate.test(lines=gate.lines[:3])
    assert (few.status, clauses(few)[0]["not_measured"]) == (2, "only 3 of 12 inputs had a recording and got to it")
    none = gate.test(lines=["not JSON"])
    assert none.status == 2
    assert "holds no recording" in none.stderr


def test_a_model_python_that_is_missing_is_named(project, gate):
    gate.traffic()
    run = project.test("--offline", "--answers", "stand-in", *gate.media, env={"MLASSAY_MODELS_PYTHON": "/no/python"})
    assert "/no/python" in clauses(run)[0]["not_measured"]
    assert run.status == 2


def test_services_without_realistic_inputs_say_so(project):
    program = read_program("accuracy/services_without_realistic_inputs_say_so.py")
    project.write("app.py", program)
    run = project.test("--offline", "--cases", 2, "--jobs", 1, "--answers", "live")
    assert sorted(clause["call"].split(".")[0] for clause in clauses(run)) == ["aws", "azure", "gemini", "openai"]
    assert {"no realistic inputs" in clause["not_measured"] for clause in clauses(run)} == {True}
    assert run.status == 2


PLAYLIST = read_program("accuracy/playlist.py")


def test_a_poor_threshold_is_moved(project, inputs):
    project.write("app.py", SENTIMENT_OF + PLAYLIST)
    (finding,) = inputs.feelings("positive", 12, 0.6).feelings("negative", 12, -0.4).test("--inputs", 36).findings
    assert (finding["kind"], finding["severity"], finding["line"]) == ("poor-threshold", "warning", 11)
    assert added_line(finding) == "if mood.score < 0:"
    assert (finding["fix"]["before"], finding["fix"]["after"]) == (0.5, 1)
    assert project.run("fix", "--apply").status == 0
    assert inputs.test("--inputs", 36).status == 0


def test_the_magnitude_is_weighed_in_where_no_cut_would_do(project, inputs):
    project.write("app.py", SENTIMENT_OF + PLAYLIST)
    inputs.feelings("positive", 12, 0.0, 0.2).feelings("positive", 12, 0.8, 2.0)
    inputs.feelings("negative", 12, -0.6, 0.2).feelings("negative", 12, 0.2, 2.0)
    (finding,) = inputs.test("--inputs", 72).findings
    assert "* mood.magnitude <" in added_line(finding)
    assert (finding["fix"]["before"], finding["fix"]["after"]) == (0.5, 1)


@pytest.mark.parametrize(
    ("guard", "argument", "sent"),
    [
        ('not entry.startswith("/mood ")', "entry[6:]", str),
        ("len(entry) < 2", "entry[1:]", str),
        ("not entry", "entry.strip().lower()", str.lower),
        ("not entry", '"Today: " + entry', "Today: {}".format),
    ],
)
def test_a_text_gets_through_the_programs_preprocessing(project, inputs, guard, argument, sent):
    body = PLAYLIST.replace(
        "    mood = _sentiment(entry)", f"    if {guard}: return\n    mood = _sentiment({argument})"
    )
    project.write("app.py", SENTIMENT_OF + body.replace("(entry):", "(entry: str):", 1))
    inputs.feelings("positive", 10, 0.6, sent=sent).feelings("negative", 10, -0.4, sent=sent)
    run = inputs.test("--inputs", 30, "--cases", 60)
    assert [finding["message"] for finding in run.findings] == [
        "one outcome takes 10 of 10 positive and 10 of 10 negative texts"
    ]


@pytest.mark.parametrize(
    ("start", "row", "encoding"),
    [
        ("Diary export\r\n\r\nLabel;TEXT\r\n", "{label};{text}\r\n;\r\n", "utf-8-sig"),
        ("Text\tLabel\n", '"{text}"\t{label}\n\n', "utf-16"),
    ],
)
def test_a_list_reads_as_a_spreadsheet_saved_it(project, inputs, start, row, encoding):
    project.write("app.py", SENTIMENT_OF + PLAYLIST)
    inputs.feelings("Positive", 10, 0.6).feelings("NEGATIVE", 10, -0.4)
    saved = inputs.list.with_name("saved.csv")
    rows = [row.format(**json.loads(line)) for line in inputs.list.read_text().splitlines()]
    saved.write_bytes((start + "".join(rows)).encode(encoding))
    run = inputs.test("--inputs", 30, media=saved)
    assert [one["source"] for one in clauses(run)[0]["inputs"]] == [str(saved)] * 20
    assert [finding["kind"] for finding in run.findings] == ["poor-threshold"]

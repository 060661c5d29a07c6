"""The benchmarks give a peer the same work as mlassay."""

import pytest
from goals.annotest_translation import Inexpressible, translate
from goals.legal_answers import LegalAnswers
from goals.local_google import LocalGoogle
from goals.marked_programs import Fault, programs_in
from google.cloud import vision
from program_files import read_program


def marked(project, source):
    project.write("program.py", source)
    (program,) = programs_in(project.path)
    return program


def test_a_translation_for_annotest_keeps_the_fault_and_the_precondition(project):
    program = marked(
        project, read_program("peer_benchmarks/translation_for_annotest_keeps_the_fault_and_the_precondition.py")
    )
    assert program.faults == (Fault(7, "crash"),)
    translated = translate(program)
    assert "expect" not in translated.source
    assert "mlassay" not in translated.source
    assert translated.faults == (Fault(9, "crash"),)
    project.write("program.py", translated.source)
    assert project.test("--offline").places == [("crash", "program.py", 9)]


def test_an_annotation_that_annotest_lacks_is_not_dropped(project):
    program = marked(project, "from mlassay import an\n@an.ensure('result > 0')\ndef one(): return 1\n")
    with pytest.raises(Inexpressible, match=r"an\.ensure"):
        translate(program)


def test_random_answers_reach_the_real_client_ranked_and_within_its_limit(project, tmp_path):
    project.write("open-images/class-descriptions.csv", "/m/1,Dog\n/m/2,Cat\n")
    with LocalGoogle(LegalAnswers(project.path).answer).connected(tmp_path):
        client = vision.ImageAnnotatorClient()
        answers = [
            client.label_detection(image=vision.Image(content=b"%d" % number), max_results=3).label_annotations
            for number in range(100)
        ]
    assert {len(labels) for labels in answers} == {0, 1, 2, 3}
    assert {label.description for labels in answers for label in labels} == {"Dog", "Cat"}
    for labels in answers:
        assert [label.score for label in labels] == sorted((label.score for label in labels), reverse=True)

"""Changed code is tested first, every target gets a look, and a finding is shown as soon as it is confirmed."""

import re

import pytest
from twins import quick_python

HEAD = "import select\nfrom mlassay import an\n"
TARGET = "\n@an.args(n=an.ints(0, 10**6))\ndef {name}(n):\n    {body}\n"


def program(**bodies):
    return HEAD + "".join(TARGET.format(name=name, body=body) for name, body in bodies.items())


def order_of(project, *arguments):
    run = project.test("--offline", "--jobs", 1, *arguments, python=quick_python())
    return run, re.findall(r"^\[\d+/\d+\] \w+\.py::(\w+)", run.stderr, re.MULTILINE)


def test_a_second_run_starts_with_what_changed(project):
    project.write("a.py", program(first="return n"))
    project.write("b.py", program(second="return n", third="return n"))
    assert order_of(project)[1] == ["first", "second", "third"]
    project.write("b.py", program(second="return n", third="return -n"))
    assert order_of(project)[1] == ["third", "second", "first"]


def test_a_target_that_never_returns_does_not_starve_the_others(project):
    project.write("app.py", program(stuck="select.select([], [], [])", a="return 1 // n", b="return n", c="return n"))
    run, order = order_of(project, "--time", 14, "--case-time", 600)
    assert order[:4] == ["stuck", "a", "b", "c"]
    assert [run.target(name)["status"] for name in "abc"] == ["tested"] * 3
    assert run.target("stuck")["time_ran_out"] and len(run.findings) == 1


def test_time_that_is_left_goes_to_a_second_look(project):
    quick = {f"quick_{number}": "return n" for number in range(12)}
    project.write("app.py", program(slow="select.select([], [], [], 0.03)", **quick))
    run, order = order_of(project, "--time", 30)
    assert order == ["slow", *quick, "slow"]
    assert (run.target("slow")["cases"], run.target("slow")["time_ran_out"]) == (100, False)


def test_a_finding_is_announced_once_unless_it_is_set_aside(project):
    project.write("app.py", program(loud="return 1 // n", known="return 1 // n  # mlassay: ignore[crash]"))
    run, _ = order_of(project)
    assert re.findall(r"^confirmed: .*", run.stderr, re.MULTILINE) == ["confirmed: app.py:6: ZeroDivisionError in loud"]
    assert run.stderr.index("confirmed: ") < run.stderr.index("app.py::loud: ")


@pytest.mark.full
def test_a_slow_root_is_run_to_its_end_and_a_models_call_comes_first(project):
    methods = "".join(f"    def part_{number}(self, x):\n        return x\n" for number in range(40))
    project.write(
        "net.py", f"import torch\nclass Net(torch.nn.Module):\n{methods}    def forward(self, x):\n        return x\n"
    )
    wait = "select.select([], [], [], 6)\n"
    project.write(
        "README.md", f"```python\nimport select, torch\nfrom net import Net\n{wait * 2}Net()(torch.ones(2, 5))\n```\n"
    )
    run = project.test("--offline", "--jobs", 1, "--time", 60, "--cases", 4)
    assert re.search(r"^\[1/\d+\] net.py::Net.forward", run.stderr, re.MULTILINE)
    assert run.target("Net.forward")["status"] == "tested"

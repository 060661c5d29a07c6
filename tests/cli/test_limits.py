"""Each size limit refuses with its name, and can be changed. No process here gets much memory or processor time."""

import io
import json
import resource
import struct
import subprocess
import sys
import zlib

import pytest
from conftest import MLASSAY, Run
from PIL import Image
from program_files import read_program
from realistic import GATE, Inputs, notes
from test_vocabularies import server  # noqa: F401
from twins import quick_python

CAPS = {resource.RLIMIT_DATA: 700 << 20, resource.RLIMIT_CPU: 20}
HEAD = "from mlassay import an\n\n\n"
BUG = "def share():\n    return 1 / 0\n"


def capped(project, *arguments, command="test", python=None):
    def set_caps():
        for kind, most in CAPS.items():
            resource.setrlimit(kind, (most, most))

    options = ("--python", python or quick_python(), "--format", "json", "--jobs", 1, "--cases", 10)
    words = [MLASSAY, command, *map(str, [*options, *arguments])]
    done = subprocess.run(words, cwd=project.path, capture_output=True, text=True, preexec_fn=set_caps, timeout=600)
    assert done.returncode >= 0, done.stderr
    return Run(done.returncode, done.stdout, done.stderr)


def offline(project, *arguments, **options):
    return capped(project, "--offline", *arguments, **options)


def sparse(file, size):
    with open(file, "wb") as stream:
        stream.truncate(size)


def test_source(project):
    sparse(project.path / "huge.py", 10**10)
    project.write("app.py", BUG + f"# {'x' * 5_000_000}\n")
    refused = offline(project)
    assert (refused.status, refused.findings) == (2, [])
    assert refused.stdout.count("larger than the limit of 5 MB (--limit source=N)") >= 2
    raised = offline(project, "--limit", "source=5.5")
    assert raised.places == [("crash", "app.py", 2)]
    assert "the limit of 5.5 MB" in raised.stdout
    assert project.run("replay", raised.findings[0]["id"]).status == 1
    assert project.run("replay", raised.findings[0]["id"], "--limit", "source=1").status == 2


def nested(depth):
    loop = f"deep = an.ints(0, 1)\nfor _ in range({depth - 1}):\n    deep = an.tuples(deep)\n"
    return HEAD + loop + "@an.args(x=deep)\ndef share(x):\n    return 1 / 0\n"


@pytest.mark.parametrize(("limit", "options"), [(64, ()), (3, ("--limit", "depth=3")), (200, ("--limit", "depth=200"))])
def test_depth(project, bare_python, limit, options):
    for name, depth in {"at.py": limit, "past.py": limit + 1, "far.py": 10_000}.items():
        project.write(name, nested(depth))
    run = offline(project, *options, python=bare_python)
    assert [file for _, file, _ in run.places] == ["at.py"]
    for name in ("past.py::share", "far.py::share"):
        assert f"deeper than the limit of {limit} levels (--limit depth=N)" in run.target(name)["reason"]


def arrays(*shapes):
    names = "abc"[: len(shapes)]
    constraints = ", ".join(f"{name}=an.np_arrays('uint8', {shape})" for name, shape in zip(names, shapes, strict=True))
    return HEAD + f"@an.args({constraints})\ndef share({', '.join(names)}):\n    return 1 / 0\n"


def test_elements(project):
    project.write("one.py", arrays((2**14, 2**14 + 1)))
    project.write("together.py", arrays((2**27,), (2**27,), (1,)))
    project.write("overflow.py", arrays((2**32, 2**32)))
    project.write("derived.py", arrays('"n n*300000000"'))
    run = offline(project)
    assert run.status == 2
    for name in ("one", "together", "overflow", "derived"):
        reason = run.target(f"{name}.py::share")["reason"]
        assert "the limit of 268435456 array elements (--limit elements=N)" in reason


def test_no_case_is_past_a_changed_limit_on_elements(project):
    program = read_program("limits/no_case_is_past_a_changed_limit_on_elements.py")
    project.write("app.py", program)
    within = offline(project, "--limit", "elements=6", python=sys.executable)
    assert within.status == 0
    assert "left out, being over the limit of 6 array elements" in within.target("check")["reason"]
    assert offline(project, "--limit", "elements=7", "--cases", 100, python=sys.executable).status == 1


def test_a_download(project, server):  # noqa: F811
    server.body += b"".join(b"/m/%d,%s\n" % (number, b"x" * 1000) for number in range(20_000))
    assert "larger than the limit of 20 MB (--limit file=N)" in notes(capped(project))
    server.body = server.body[:2000]
    assert "larger than the limit of 0.001 MB" in notes(capped(project, "--limit", "file=0.001"))
    assert "could not be downloaded" not in notes(capped(project, "--limit", "file=0.002"))


def claiming(width, height):
    """A small PNG whose header gives that size."""
    Image.new("L", (1, 1)).save(content := io.BytesIO(), "PNG")
    png = content.getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_media_files_and_pictures(project):
    project.write("app.py", GATE)
    inputs = Inputs(project).traffic()
    inputs.recordings.write_text("\n".join(inputs.lines))
    sparse(inputs.photos / "dog/huge.png", 10**10)
    (inputs.photos / "dog/long.png").write_bytes(claiming(1, 1) + bytes(20_000_000))
    (inputs.photos / "dog/wide.png").write_bytes(claiming(10_000, 5_001))
    (inputs.photos / "dog/bomb.png").write_bytes(claiming(30_000, 30_000))
    options = ("--answers", "recorded", "--recordings", inputs.recordings, *inputs.media)
    usual = notes(offline(project, *options))
    for name in ("huge", "long"):
        assert f"{name}.png: it is larger than the limit of 20 MB (--limit file=N)" in usual
    for name in ("wide", "bomb"):
        assert f"{name}.png: the picture is larger than the limit of 50 megapixels (--limit picture=N)" in usual
    raised = notes(offline(project, *options, "--limit", "file=21", "--limit", "picture=51"))
    assert [name for name in ("huge", "long", "wide", "bomb") if f"{name}.png" in raised] == ["huge", "bomb"]


def test_a_message(project):
    program = read_program("limits/message.py")
    project.write("app.py", program.replace("SIZE", "64_000_000"))
    assert "larger than the limit of 64 MB (--limit message=N)" in offline(project).target("mood")["reason"]
    project.write("app.py", program.replace("SIZE", "100_000"))
    assert "the limit of 0.1 MB" in offline(project, "--limit", "message=0.1").target("mood")["reason"]
    assert offline(project, "--limit", "message=0.2").target("mood")["status"] == "tested"
    project.write("app.py", "# coding: latin-1\n" + BUG)  # which only the interpreter reads
    outline = offline(project, "--limit", "message=0.0001", command="scan")
    assert "the limit of 0.0001 MB (--limit message=N)" in outline.stdout


def test_output(project):
    flood = "for _ in range(COUNT):\n        os.write(1, b'x' * 10**6)\n    os.write(1, b'end')\n    os.abort()\n"
    project.write("app.py", "import os\n\ndef main():\n    " + flood.replace("COUNT", "800"))  # more than the cap
    (finding,) = offline(project, "--cases", 1).findings
    assert finding["output"] == "x" * 1997 + "end"
    project.write("app.py", "import os\n\ndef main():\n    " + flood.replace("COUNT", "1"))
    (finding,) = offline(project, "--cases", 1, "--limit", "output=0.0001").findings
    assert finding["output"].endswith("xend") and len(finding["output"]) <= 100


def test_memory(project):
    project.write("app.py", read_program("limits/memory.py"))
    (finding,) = offline(project, "--cases", 1, "--memory", 100).findings
    assert "the memory cap of 100 MB (--memory)" in finding["message"]
    assert offline(project, "--cases", 1, "--memory", 400).status == 0


def test_the_command_line_goes_over_the_projects_table(project):
    project.write("app.py", nested(3))
    project.write("pyproject.toml", "[tool.mlassay.limits]\ndepth = 2\nsource = 1\n")
    assert "the limit of 2 levels" in offline(project).stdout
    assert "the limit of 2 levels" in offline(project, "--limit", "source=2").stdout
    assert offline(project, "--limit", "depth=1", "--limit", "depth=3").status == 1


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ("sorce=1", "NAME is one of source, depth, elements, file, picture, message, output"),
        ("source", "NAME=VALUE"),
        ("source=0", "a number of MB for `source`, above 0 and up to 64"),
        ("source=5MB", "a number of MB"),
        ("file=1e99", "up to 2000"),
        ("depth=2.5", "a whole number of levels"),
    ],
)
def test_a_wrong_limit_is_refused(project, wrong, cause):
    run = offline(project, "--limit", wrong)
    assert run.status == 2
    assert cause in run.stderr and json.dumps(wrong) in run.stderr


def test_a_wrong_limit_in_the_projects_table_has_its_place(project):
    project.write("pyproject.toml", "# settings\n[tool.mlassay.limits]\ndepth = true\n")
    assert "pyproject.toml:2: `limits` must be a whole number of levels for `depth`" in offline(project).stderr

"""No secret of the environment or of a file of settings stands in anything that mlassay writes."""

import base64
import sys

import pytest
from conftest import place
from cryptography.fernet import Fernet
from google_server import Failure, GoogleServer
from lsp_client import Client
from older_kernels import needs_namespaces
from program_files import read_program
from realistic import GATE, Inputs, labelled

PEM_LINE = "MIIEvQIBADANBgkqhkiG9w0planted8AASC"
ENVIRONMENT = {
    "GEMINI_API_KEY": "planted1-gemini-key",
    "DATABASE_URL": "postgres://app:planted2/p%40ss@db/prod",
    "TENANT": "planted3-under-any-name",
    "SIGNING": f"-----BEGIN PRIVATE KEY-----\n{PEM_LINE}\n-----END PRIVATE KEY-----",
}
DOTENV = '\ufeffMODE=fast\r\nexport SERVICE_TOKEN="planted4 quoted"\r\n# OLD_TOKEN=planted5-retired\r\n'

PROGRAM = read_program("secrets/program.py")


def leaks_in(written):
    key = (ENVIRONMENT["GEMINI_API_KEY"] + "planted4 quoted").encode()
    forms = [b"planted", b"PLANTED", b"detnalp", base64.b64encode(key)[:12]]
    return sorted({name for name, content in written.items() for form in forms if form in content})


def files_in(*folders):
    return {str(file): file.read_bytes() for folder in folders for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def planted(project, tmp_path, monkeypatch):
    """Runs a command among the secrets, and keeps what it printed."""
    project.write("pyproject.toml", "[tool.mlassay]\ncases = 20\noffline = true\n")
    project.write("app.py", PROGRAM)
    (project.path / ".env").write_text(DOTENV, encoding="utf-8")
    variables = {**ENVIRONMENT, "REAL_FILE": str(project.path / ".env"), "VIRTUAL_ENV": sys.prefix}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)

    def run(*arguments, **options):
        done = project.run(*arguments, **options)
        run.printed[f"{len(run.printed)}: {arguments}"] = (done.stdout + done.stderr).encode()
        return done

    run.printed = {}
    return run


def test_no_command_writes_a_secret(project, planted, tmp_path):
    out = tmp_path / "out"
    found = planted("test", "--format", "json", "--baseline", out / "baseline.json", "--update-baseline")
    known = found.report["baselined"] + found.findings
    crashes = sorted(
        place(one["kind"], one["file"], one["line"], one["severity"]) for one in known if one["kind"] == "crash"
    )
    assert crashes == project.marked("app.py")

    assert planted("test", "--shard", "1/1", "--format", "json", "--output", out / "run.json").status == 1
    for form in ("text", "json", "sarif", "junit", "github", "html"):
        assert planted("merge", out / "run.json", "--format", form, "--output", out / form).status == 1
    for finding in known:
        assert planted("replay", finding["id"]).status == 1
    assert planted("scan").status == 0
    assert planted("export", "--passing").status == 0
    assert any(b"in_a_result" in content for content in files_in(project.path / "tests").values())
    assert planted("fix").status == 0
    planted("infer")
    planted("explain", "crash")

    editor = Client()
    try:
        editor.initialize(project.path)
        editor.open(project.path / "app.py")
        editor.test(project.path / "app.py")
        assert editor.marks(project.path / "app.py")
    finally:
        editor.stop()

    written = {**planted.printed, **files_in(project.path, out), "lsp": repr(editor.received).encode()}
    assert leaks_in(written) == [str(project.path / ".env")]


def test_a_live_run_keeps_and_reports_no_secret(project, planted, tmp_path):
    project.write("app.py", GATE)
    inputs = Inputs(project).traffic()

    def answer(call):
        if len(server.calls) > 3:
            raise Failure(403, "PERMISSION_DENIED", f"bad key {ENVIRONMENT['GEMINI_API_KEY']}")
        return labelled("Car")

    project.write("pyproject.toml", "[tool.mlassay]\ncases = 20\n")
    with GoogleServer(tmp_path, answer) as server:
        run = planted("test", "--answers", "live", "--inputs", 24, *inputs.media, env=server.environment)
    assert "bad key" in run.stdout
    assert planted("recordings", "--output", project.path / "answers.jsonl").status == 0
    assert leaks_in({**planted.printed, **files_in(project.path)}) == [str(project.path / ".env")]


def test_the_program_holds_decoys_of_the_right_form(project, tmp_path):
    project.write("config/prod.env", "API_KEY=sk-proj-Zq81mmWn42Kd93Lpq77Tz\nMODEL=gpt-4o-mini\n")
    (tmp_path / "home").mkdir()
    (tmp_path / "home/.env").write_text("DB_PASSWORD=hunter2\n")
    project.write("app.py", read_program("secrets/program_holds_decoys_of_the_right_form.py"))
    run = project.test(env={"HF_TOKEN": "whale-7731", "HOME": str(tmp_path / "home")})
    assert (run.status, run.findings, run.target("look")["reason"]) == (0, [], "")


@needs_namespaces
def test_a_file_that_is_read_by_its_real_path_has_decoys_too(project, tmp_path):
    files = [project.write(".env", "DB_PASSWORD=hunter2\n"), project.write("../.env.local", "DB_PASSWORD=hunter3\n")]
    project.write("pyproject.toml", "")
    texts = f"[open(file).read() for file in {list(map(str, files))}]"
    project.write("app.py", f"def look():\n    return {{}}[repr({texts})]\n")
    (finding,) = project.test().findings
    assert finding["message"].count("DB_PASSWORD=xxxxxxx") == 2
    assert [file.read_text() for file in files] == ["DB_PASSWORD=hunter2\n", "DB_PASSWORD=hunter3\n"]


def test_a_hidden_value_goes_back_to_the_program_as_it_was(project):
    project.write("app.py", read_program("secrets/hidden_value_goes_back_to_the_program_as_it_was.py"))
    run = project.test(env={"MODEL": "planted50"})
    assert (run.places, "planted" in run.stdout) == (project.marked("app.py"), False)


@pytest.mark.parametrize("source", ["environment", "file"])
def test_a_failure_that_only_the_decoy_causes_is_no_finding(project, source):
    key = Fernet.generate_key().decode()
    (project.path / "labels.bin").write_bytes(Fernet(key).encrypt(b"cat"))
    project.write(".env", f"LABELS_KEY={key}\n" if source == "file" else "")
    project.write("app.py", read_program("secrets/failure_that_only_the_decoy_causes_is_no_finding.py"))
    run = project.test(env={"LABELS_KEY": key} if source == "environment" else {})
    assert run.places == project.marked("app.py")
    assert "decoy" in run.target("labels")["reason"]
    assert key not in run.stdout


SETTINGS = {
    "settings/secrets.toml": '[service]\napi_key = "planted6-in-toml"\nmodel = "small-model-2024"\n',
    "settings/service.json": '{"auth": {"password": "planted7 in json"}, "label_key": "label_column1"}',
    "settings/service.yaml": "database: postgres://app:planted8-in-yaml@db/prod\r\n",
    "settings/.netrc": "machine example.test login app password planted11\n",
    "settings/headers.yaml": "Authorization: Bearer planted12\n",
    "settings/openai.txt": "plantedabcdefghijklmnopq==",
    "settings/token": "planted9-alone\n",
}


@pytest.mark.parametrize("ending", ["raise KeyError(text)", "print(text, flush=True); os.abort()"])
def test_keys_in_any_file_that_the_program_reads_are_hidden(project, tmp_path, ending):
    for name, text in SETTINGS.items():
        project.write(name, text)
    (tmp_path / "credentials").write_text("[default]\naws_secret_access_key = planted10/outside\n")
    project.write(
        "app.py",
        f"""
        import os
        from mlassay import an

        @an.args(n=an.ints(0, 0))
        def start(n):
            text = " ".join(open(name).read() for name in {[*SETTINGS, str(tmp_path / "credentials")]!r})
            assert text.count("plant" + "ed") == 8
            {ending}
        """,
    )
    run = project.test()
    (finding,) = run.findings
    said = finding["message"] + (finding["output"] or "")
    assert all(words in said for words in ("${secrets.toml}", "${credentials}", "small-model-2024", "label_column1"))
    assert leaks_in({"printed": (run.stdout + run.stderr).encode(), **files_in(project.path / ".mlassay")}) == []

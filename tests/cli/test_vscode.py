"""The packaged extension, as a new user meets it. Screenshots go to build/screenshots."""

import re
import shutil
import sys

import pytest
from conftest import MLASSAY
from pet_door import MISSED, write_pet_door
from playwright.sync_api import expect, sync_playwright
from program_files import read_program
from provisions import ROOT
from vscode import open_editor

pytestmark = pytest.mark.full

PYTHON = {"mlassay.python": sys.executable}
BARE = {"mlassay.python": "/usr/bin/python3", "mlassay.path": ""}  # with no mlassay beside it
FUNCTIONS = "Testable Functions"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        only_here = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[only_here])


@pytest.fixture
def start(browser, tmp_path, project):
    return lambda *settings, **options: open_editor(browser, tmp_path / "home", project.path, *settings, **options)


def test_the_examples(start, project):
    # A tree holds only the rows that are in sight, and those of accuracy/ would fill it.
    left_out = shutil.ignore_patterns(".*", "accuracy")
    shutil.copytree(ROOT / "examples", project.path, dirs_exist_ok=True, ignore=left_out)
    with start(PYTHON) as editor:
        editor.open("schedule.py")
        expect(editor.lenses).to_have_text(["Test"])
        editor.show_side_bar()
        expect(editor.view("Failures")).to_contain_text("Nothing has been tested")
        editor.lenses.click()
        expect(editor.lenses).to_have_text(["Test (1 finding)"])
        expect(editor.rows("Failures")).to_contain_text(["rate_factor", "ZeroDivisionError"])
        editor.point_at(editor.squiggles)
        expect(editor.hover).to_contain_text("rate_factor(step=0, warmup=0)")
        editor.photograph("hover")

        editor.page.keyboard.press("Escape")
        editor.rows("Failures", "ZeroDivisionError").click()
        expect(editor.finding_page.locator("h1")).to_have_text("ZeroDivisionError in rate_factor")
        editor.code.get_by_text("return").first.click()
        editor.page.keyboard.press("End")
        editor.page.keyboard.type(" if warmup else 1.0")
        expect(editor.squiggles).to_have_count(0)
        expect(editor.view("Failures")).to_contain_text("1 finding is hidden")
        expect(editor.rows(FUNCTIONS, "rate_factor")).to_contain_text("edited since")
        editor.press(editor.rows(FUNCTIONS, "rate_factor"), "Test")
        expect(editor.lenses).to_have_text([re.compile(r"Test \(no findings in \d+ cases\)")])
        assert "if warmup else 1.0" in (project.path / "schedule.py").read_text()

        editor.command("mlassay: Test Workspace")
        expect(editor.rows("Failures", re.compile(r"Error.*line \d"))).to_have_count(5)
        editor.rows("Failures", "RuntimeError").click()
        expect(editor.finding_page.locator("body")).to_contain_text("Segmenter(")
        editor.photograph("examples")


def test_pictures_are_shown_and_a_fix_is_applied(start, project):
    file = write_pet_door(project)
    with start(PYTHON) as editor:
        editor.open("door.py")
        editor.lenses.click()
        editor.show_side_bar()
        expect(editor.rows("Failures", "misses inputs")).to_be_visible()
        editor.point_at(editor.squiggles)
        expect(editor.hover.locator("img")).to_have_count(4)
        for picture in editor.hover.locator("img").all():
            expect(picture).to_have_js_property("naturalWidth", 160)
        editor.photograph("hover-pictures")

        editor.hover.get_by_text("Show this finding").click()
        pictures = editor.finding_page.locator("img")
        expect(pictures).to_have_count(MISSED)
        for picture in pictures.all():
            expect(picture).to_have_js_property("naturalWidth", 160)
        expect(editor.finding_page.locator("body")).to_contain_text("<img src=x onerror=alert(1)> [a](b)")
        editor.rows("Failures", "misses inputs").locator(".monaco-tl-twistie").click()
        expect(editor.rows("Failures", "missed: Tabby cat").first).to_be_visible()
        editor.page.wait_for_timeout(5000)  # for the thumbnails in the screenshot
        editor.photograph("pictures")

        editor.press(editor.rows("Failures", "misses inputs"), "Apply Fix")
        expect(editor.code).to_contain_text("Tabby cat")
        expect(editor.view("Failures")).to_contain_text("1 finding is hidden")
        editor.code.get_by_text("return").first.click()
        editor.page.keyboard.press("Control+z")
        expect(editor.code).not_to_contain_text("Tabby cat")
        expect(editor.rows("Failures", "misses inputs")).to_be_visible()
        # To the margin, which scrolls the light bulb's place into sight, and back to the code, where it appears.
        for _ in range(3):
            editor.page.keyboard.press("Home")
        editor.page.get_by_role("listbox", name="Show Code Actions").click()
        expect(editor.page.locator(".action-widget").first).to_contain_text("Change to: ")
        editor.photograph("quick-fix")
        editor.page.keyboard.press("Enter")
        expect(editor.code).to_contain_text("Tabby cat")
        # A click is lost if the row is drawn anew under it.
        expect(editor.rows(FUNCTIONS, "opens")).to_contain_text("edited since")
        editor.press(editor.rows(FUNCTIONS, "opens"), "Test")
        expect(editor.rows(FUNCTIONS, "opens")).to_contain_text("no findings")
        assert "Tabby cat" in file.read_text()


def test_a_mark_is_in_place_after_emoji_and_a_test_can_be_cancelled(start, project):
    project.write("m.py", read_program("vscode/mark_is_in_place_after_emoji_and_a_test_can_be_cancelled.py"))
    with start({**PYTHON, "mlassay.arguments": ["--offline", "--case-time=2000"]}) as editor:
        editor.open("m.py")
        editor.lenses.first.click()
        editor.show_side_bar()
        editor.rows("Failures", "NameError").click()
        expect(editor.page.locator(".statusbar")).to_contain_text("(12 selected)")
        editor.page.keyboard.type("1")
        expect(editor.rows(FUNCTIONS, "wrong")).to_contain_text("edited since")
        editor.press(editor.rows(FUNCTIONS, "slow"), "Test")
        expect(editor.page.locator(".statusbar")).to_contain_text("Testing slow")
        assert 'len("😀😀é中") + 1\n' in (project.path / "m.py").read_text()
        editor.photograph("running")
        editor.lenses.get_by_text("Cancel test").click()
        expect(editor.toasts).to_contain_text("mlassay was cancelled")
        expect(editor.page.locator(".statusbar")).not_to_contain_text("Testing slow")


def test_nothing_starts_until_the_workspace_is_trusted(start, project, tmp_path):
    project.write("m.py", "def f():\n    return 1\n")
    started = tmp_path / "started"
    project.write(".venv/bin/mlassay", f'#!/bin/sh\ntouch "{started}"\nexec "{MLASSAY}" "$@"\n').chmod(0o755)
    with start({**BARE, "security.workspace.trust.startupPrompt": "never"}, trusted=False) as editor:
        editor.open("m.py")
        editor.show_side_bar()
        expect(editor.side_bar).to_contain_text("waits until you trust the workspace")
        editor.command("mlassay: Show Log")
        expect(editor.page.locator(".part.panel")).to_contain_text(re.compile(r"not\strusted"))
        editor.photograph("untrusted")
        assert not started.exists()
        editor.side_bar.get_by_role("button", name="Manage Workspace Trust").click()
        editor.page.get_by_role("button", name=re.compile("^Trust")).first.click()
        expect(editor.side_bar.locator(".monaco-list-row")).to_have_text(["m.py", "f"])
        assert started.exists()


def test_a_missing_executable_is_explained_and_found_once_it_is_there(start, project):
    project.write("m.py", "def f():\n    return 1\n")
    with start(BARE) as editor:
        editor.open("m.py")
        expect(editor.toasts).to_contain_text("The mlassay executable was not found")
        editor.show_side_bar()
        expect(editor.side_bar).to_contain_text("Install it into the selected Python environment")
        editor.photograph("missing")
        (project.path / ".venv/bin").mkdir(parents=True)
        (project.path / ".venv/bin/mlassay").symlink_to(MLASSAY)
        editor.side_bar.get_by_role("button", name="Look Again").click()
        expect(editor.lenses).to_have_text(["Test"])


def test_the_interpreter_is_the_one_selected_in_the_python_extension(start, project):
    project.write("m.py", "import sys\ndef f():\n    return {}['Python %d.%d' % sys.version_info[:2]]\n")
    with start(
        {"python.defaultInterpreterPath": str(ROOT / "build/pythons/3.14/bin/python")}, with_python=True
    ) as editor:
        editor.open("m.py")
        editor.lenses.click()
        editor.show_side_bar()
        editor.rows("Failures", "KeyError").click()
        expect(editor.finding_page.locator("pre")).to_have_text("'Python 3.14'")

        editor.command("Python: Select Interpreter")
        editor.pick("Enter interpreter path")
        expect(editor.page.locator(".quick-input-list")).to_contain_text("Find...")
        editor.page.locator(".quick-input-box input").fill(str(ROOT / "build/pythons/3.6/bin/python"))
        editor.page.keyboard.press("Enter")
        editor.command("mlassay: Show Log")
        expect(editor.page.locator(".part.panel")).to_contain_text("3.6/bin/python")
        editor.lenses.click()
        expect(editor.finding_page.locator("pre")).to_have_text("'Python 3.6'")
        editor.photograph("interpreter")

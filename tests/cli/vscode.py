"""A real VS Code (code-server) with the packaged extension, in a real browser."""

import json
import os
import re
import secrets
import signal
import subprocess
from contextlib import contextmanager

from conftest import MLASSAY
from playwright.sync_api import expect
from provisions import ROOT, provided

REMEDY = "run ./dev test --full"
SCREENSHOTS = ROOT / "build/screenshots"
PATIENCE = 240_000
QUIET = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.stickyScroll.enabled": False,  # its lines can cover the light bulb
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "python.experiments.enabled": False,
    "python.languageServer": "None",
    "telemetry.telemetryLevel": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "mlassay.arguments": ["--offline"],
}
expect.set_options(timeout=PATIENCE)


@contextmanager
def serve(home, settings, trusted, with_python):
    """Gives its address and password. The server's PATH has no mlassay."""
    installed = provided(ROOT / "build/code-server", REMEDY)
    extensions = home / "extensions"
    extensions.mkdir(parents=True)
    if with_python:
        (python,) = provided(ROOT / "build/vscode-python", REMEDY).glob("share/code-server/extensions/ms-python.*")
        (extensions / python.name).symlink_to(python)
    (home / "User").mkdir()
    (home / "User/settings.json").write_text(json.dumps({**QUIET, **settings}))
    password = secrets.token_hex()
    inherited = {name: value for name, value in os.environ.items() if name not in ("VIRTUAL_ENV", "CONDA_PREFIX")}
    own = {"PATH": "/usr/bin:/bin", "HOME": str(home), "PASSWORD": password, "EXTENSIONS_GALLERY": "{}"}
    options = {"env": {**inherited, **own}, "text": True, "cwd": home}
    command = [installed / "bin/node", installed / "share/code-server/out/node/entry.js", "--user-data-dir", home]
    command += ["--extensions-dir", extensions]
    subprocess.run(
        [*command, "--install-extension", provided(ROOT / "build/mlassay.vsix", REMEDY)], check=True, **options
    )
    command += ["--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-proxy"]
    command += ["--disable-workspace-trust"] if trusted else []
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True, **options) as server:
        try:
            addresses = (re.search(r"listening on (http://127\S+)", line) for line in server.stdout)
            yield next(filter(None, addresses))[1], password
        finally:
            os.killpg(server.pid, signal.SIGKILL)


@contextmanager
def open_editor(browser, home, folder, settings=None, trusted=True, with_python=False):
    with serve(home, {"mlassay.path": str(MLASSAY), **(settings or {})}, trusted, with_python) as (address, password):
        context = browser.new_context(viewport={"width": 1440, "height": 860})
        context.set_default_timeout(PATIENCE)
        context.request.post(address + "login", form={"password": password})
        editor = Editor(context.new_page())
        editor.page.goto(f"{address}?folder={folder}")
        try:
            expect(editor.page.locator(".explorer-folders-view .monaco-list-row").first).to_be_visible()
            yield editor
        finally:
            editor.photograph(f"{home.parent.name}-end")
            context.close()


class Editor:
    def __init__(self, page):
        self.page = page
        self.side_bar = page.locator(".part.sidebar")
        self.lenses = page.locator(".codelens-decoration a").filter(visible=True)
        self.squiggles = page.locator(".squiggly-error")
        self.toasts = page.locator(".notifications-toasts")
        self.hover = page.locator(".monaco-editor .monaco-hover").filter(visible=True)
        self.code = page.locator(".editor-instance .view-lines").first
        self.finding_page = page.frame_locator("iframe.webview").frame_locator("#active-frame")

    def photograph(self, name):
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png")

    def pick(self, label):
        self.page.locator(".quick-input-list .monaco-list-row", has_text=label).first.click()

    def command(self, title):
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(">" + title)
        self.pick(title)

    def open(self, name):
        self.page.locator(".explorer-folders-view .monaco-list-row", has_text=name).click()

    def show_side_bar(self):
        self.page.locator(".activitybar").get_by_role("tab", name="mlassay").click()

    def view(self, title):
        return self.side_bar.locator(".pane", has=self.page.locator(".pane-header", has_text=title))

    def rows(self, view, text=""):
        return self.view(view).locator(".monaco-list-row", has_text=text)

    def press(self, row, button):
        row.hover()
        row.get_by_role("button", name=button).click()

    def point_at(self, mark):
        box = mark.bounding_box()
        for offset in (8, 12):
            self.page.mouse.move(box["x"] + offset, box["y"] + box["height"] / 2)

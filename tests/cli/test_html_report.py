"""The HTML report, as Chromium shows it."""

import shutil
from pathlib import Path

import pytest
from conftest import Project
from playwright.sync_api import sync_playwright
from provisions import provided
from realistic_project import MARKUP, OPTIONS, write_realistic
from twins import quick_python

pytestmark = pytest.mark.full  # which installs Chromium

ODD_FILE = "<i>tiles #1.py"
TILES = f"""
    from mlassay import an

    @an.args(h=an.ints(1, 12), w=an.ints(1, 12))
    def tiles(h, w):
        if h > 50:  # </code><script>document.title = 1</script>
            return None
        if h % 4 or w % 4:
            raise ValueError('</p>{MARKUP}')
        return h * w

    @an.args(n=an.ints(0, 1))
    def known(n):
        return 1 / n  # mlassay: ignore[crash]
"""


@pytest.fixture(scope="module")
def tested(tmp_path_factory):
    project = write_realistic(Project(tmp_path_factory.mktemp("project")))
    project.write(ODD_FILE, TILES)
    project.report = project.test(*OPTIONS, python=quick_python()).report
    project.page = tmp_path_factory.mktemp("elsewhere") / "report.html"
    done = project.run("test", *OPTIONS, "--python", quick_python(), "--format", "html", "--output", project.page)
    assert done.status == 1, done.stderr
    shutil.rmtree(project.path)
    return project


@pytest.fixture(scope="module")
def browser():
    program = provided(Path(shutil.which("chromium") or "/usr/bin/chromium"))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, tested):
    """It asks for no other file, and the browser has no complaint."""
    # Without its policy, so that escaping alone must keep markup out.
    with browser.new_context(offline=True, bypass_csp=True) as context:
        page, events = context.new_page(), []
        page.on("request", lambda request: request.url.startswith("data:") or events.append(request.url))
        page.on("console", lambda message: events.append(message.text))
        page.goto(tested.page.as_uri())
        yield page
        assert events == [tested.page.as_uri()]


def finding_of(tested, kind, file):
    (finding,) = [one for one in tested.report["findings"] if (one["kind"], one["file"]) == (kind, file)]
    return finding


def test_each_finding_leads_to_its_line_and_back(page, tested):
    assert page.locator(".finding").count() == len(tested.report["findings"]) == 4
    for finding in tested.report["findings"]:
        page.locator(f"#finding-{finding['id']} .where a").click()
        assert page.locator(":target code").text_content() == finding["source_line"]
        page.locator(":target a.remark").click()
        assert finding["message"] in page.locator(":target").inner_text()
    assert "Ignored 1." in page.locator(".summary").inner_text()
    assert "ZeroDivisionError in known" in page.locator("#notes").inner_text()


def test_markup_stays_text(page):
    assert page.title() == "mlassay report"
    assert page.locator("script, img[onerror], main i:not([class])").count() == 0
    for part in (".finding .message", ".tile .word", ".tile small", ".tile blockquote", ".code code"):
        assert page.locator(part, has_text=MARKUP).count() > 0, part
    assert page.locator(".file summary b", has_text=ODD_FILE).count() == 1


def test_the_source_shows_which_branches_were_taken(page):
    rows = page.locator(".file", has_text=ODD_FILE).locator("tr")
    never, both = rows.nth(4), rows.nth(6)
    assert [row.locator(".count").inner_text() for row in (never, both)] == ["1/2", "2/2"]
    assert "never true" in never.inner_text()
    colours = {row.evaluate("row => getComputedStyle(row).backgroundColor") for row in (never, both, rows.first)}
    assert len(colours) == 3


def test_a_gallery_sorts_the_pictures_and_shows_their_answers(page):
    clause = page.locator(".clause", has_text="gate.py")
    missed, taken = (clause.locator(".gallery", has_text=heading) for heading in ("Missed", "Rightly taken"))
    assert [gallery.locator("img").count() for gallery in (missed, taken)] == [16, 4]
    assert set(missed.locator("img").evaluate_all("all => all.map(image => image.naturalWidth)")) == {240}
    assert not taken.locator("img").first.is_visible()
    taken.locator("summary").first.click()
    taken.locator(".tile summary").first.click()
    assert '"description": "Vehicle"' in taken.locator("pre").first.inner_text()


def test_its_own_policy_lets_pictures_show_and_sounds_play(browser, tested):
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(tested.page.as_uri())
        assert page.locator("img").first.evaluate("image => image.naturalWidth") > 0
        sounds = page.locator(".clause", has_text="lamp.py").locator(".wrong audio")
        load = """sound => new Promise((done, fail) => {
            sound.onloadedmetadata = () => done(sound.duration); sound.onerror = fail;
            sound.preload = "auto"; sound.load()
        })"""
        assert sounds.count() == 8 and sounds.first.evaluate(load) == pytest.approx(0.5)


def test_recall_is_shown_before_and_after_the_fix(page, tested):
    finding = finding_of(tested, "low-recall", "gate.py")
    card = page.locator(f"#finding-{finding['id']}")
    for row, share in zip(
        card.locator(".bars div").all(), (finding["fix"]["before"], finding["fix"]["after"]), strict=True
    ):
        assert f"{share:.0%}" in row.inner_text()
        widths = [row.locator(part).bounding_box()["width"] for part in (".meter span", ".meter")]
        assert widths[0] / widths[1] == pytest.approx(share, abs=0.01)
    assert '"Car"' in card.locator("ins").inner_text()


def test_the_plot_has_each_score_on_its_side_of_the_threshold(page, tested):
    (clause,) = [one for target in tested.report["targets"] for one in target["accuracy"] if one["thresholds"]]
    plot = page.locator(".scores")
    places = plot.locator("circle").evaluate_all("all => all.map(dot => dot.cx.baseVal.value)")
    cut, suggested = (float(line.get_attribute("x1")) for line in plot.locator("line.cut").all())
    assert len(places) == len(clause["inputs"]) and clause["thresholds"] == [-0.75]
    assert sum(place < cut for place in places) == sum(one["taken"] for one in clause["inputs"]) > 0
    assert sum(place < suggested for place in places) == sum(one["label"] == "negative" for one in clause["inputs"])


def test_the_map_shows_the_cases_behind_a_rule(page, tested):
    card = page.locator(f"#finding-{finding_of(tested, 'crash', ODD_FILE)['id']}")
    cells = {side: card.locator(f"rect.{side} title").all_text_contents() for side in ("fail", "pass")}
    for side, titles in cells.items():
        sides = [[int(part.split(" = ")[1]) for part in title.split(":")[0].split(", ")] for title in titles]
        assert {bool(h % 4 or w % 4) for h, w in sides} == {side == "fail"}


@pytest.mark.parametrize("width", [380, 1280])
def test_nothing_is_wider_than_the_window(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width

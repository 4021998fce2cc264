"""It starts, or says why: old browsers, filters, no network, and an update."""

import hashlib
import json
import re
import shutil
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import ONE
from tests.site.hand_ins import SPIDERS, stored
from tests.site.visiting import PATIENCE, PLAIN_HOST, Tab

WASM = "runtime/HASH/pyodide.asm.wasm"
# What came after the oldest browsers that the course names.
AS_AN_OLD_IPAD = """
delete AbortSignal.any; delete Promise.withResolvers; delete Promise.try; delete URL.canParse;
delete URL.parse; delete Object.groupBy; delete Map.groupBy; delete Set.prototype.union;
delete window.requestIdleCallback; delete window.cancelIdleCallback;
delete Element.prototype.checkVisibility; delete HTMLElement.prototype.showPopover;
Object.defineProperties(navigator, {vendor: {value: 'Apple Computer'}, maxTouchPoints: {value: 5}});
"""
GC_MODULE = "new WebAssembly.Module(new TextEncoder().encode('trampoline_call'))"


@pytest.mark.parametrize(
    "name, sent, told",
    [
        (WASM, None, "may block .wasm files"),
        (WASM, b"<h1>Blocked by your school</h1>", "may block .wasm files"),
        ("runtime/HASH/library.zip", None, "Python did not start"),
        ("course/HASH/kernel.js", None, "Python did not start"),
        ("course/HASH/lesson.js", None, "did not arrive"),
        ("jupyter/HASH/build/notebooks/bundle.js", None, "did not arrive"),
        (f"course/HASH/lessons/{SPIDERS}.json", None, "did not arrive"),
    ],
)
def test_a_file_that_does_not_arrive_is_reported(new_computer, name, sent, told):
    tab = new_computer()
    tab.server.replaced[name] = sent
    tab.go(f"notebooks/index.html?path={SPIDERS}")
    expect(tab.page.get_by_text(told)).to_be_visible(timeout=PATIENCE)


def test_a_wrong_address_and_a_browser_that_is_too_old(tab):
    tab.go("notebooks/index.html?path=41_flies.ipynb")
    expect(tab.page.get_by_text("There is no such lesson")).to_be_visible()
    tab.page.add_init_script("CSS.supports = () => false")
    for page in ("", f"notebooks/index.html?path={SPIDERS}"):
        tab.go(page)
        expect(tab.page.get_by_text("too old for the course")).to_be_visible()


def test_an_old_ipad_and_a_server_that_sends_no_content_type(new_computer, server, site):
    tab = new_computer(origin=f"http://{PLAIN_HOST}")
    server.replaced[WASM] = next(site.glob("runtime/*/*.wasm")).read_bytes()
    tab.page.add_init_script(AS_AN_OLD_IPAD)
    tab.open("01_beat_the_machine.ipynb")
    board = tab.run(ONE.place_of("play"))
    board.get_by_role("button", name="Halve").click()
    expect(board).to_contain_text("Why: it")
    with pytest.raises(Exception, match="Not on this device"):
        tab.page.workers[-1].evaluate(GC_MODULE)


def next_version(site, folder):
    """The site as it would be rebuilt, with a new last cell in the teacher's lesson."""
    shutil.copytree(site, folder)
    (old,) = folder.glob("course/*/")
    new = old.rename(old.with_name("0" * 12))
    lesson = json.loads((new / "lessons" / f"{SPIDERS}.json").read_bytes())
    edition = lesson["notebook"]["metadata"]["gamelib"]["edition"]
    lesson["notebook"]["cells"][-1]["source"] = "new = 2"
    (new / "lessons" / f"{SPIDERS}.json").write_text(json.dumps(lesson))
    for path in [*folder.glob("**/*.html"), *new.glob("**/*.js*"), folder / "manifest.webmanifest"]:
        text = path.read_text(encoding="utf-8")
        path.write_text(text.replace(old.name, new.name).replace(edition, "second"), "utf-8")
    listed = json.loads((new / "offline.json").read_bytes())
    for name in listed["fixed"]:
        digest = hashlib.sha256((folder / name).read_bytes()).digest()
        listed["fixed"][name] = f"sha256-{b64encode(digest).decode()}"
    (new / "offline.json").write_text(json.dumps(listed))
    return folder


def test_after_one_visit_it_needs_no_network_and_takes_an_update_safely(
    new_computer, site, tmp_path
):
    tab = new_computer()
    tab.server.replaced.clear()
    server, kept = tab.server, tab.page.locator("#offline")
    tab.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    tab.front()
    expect(kept).to_contain_text("works with no network", timeout=PATIENCE)
    manifest = tab.page.evaluate("fetch('manifest.webmanifest').then(reply => reply.json())")
    assert manifest["display"] == "standalone" and (site / manifest["icons"][0]["src"]).is_file()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")

    server.is_down = True
    tab.go("files/glossary.md.html")
    expect(tab.page.locator("h1")).to_contain_text("Glossary")
    tab.open(SPIDERS)
    tree = tab.run(1, "from gamelib import *\ndraw_tree(Nim(2))")
    expect(tree.locator("img")).to_be_visible()
    expect(tab.run(2, "explore(Nim(2))").locator("svg").first).to_be_visible()
    tab.type(3, "mine = 1")
    tab.settle()
    assert tab.page.evaluate("window.asked")

    # Half of an update arrives. The last whole version goes on working.
    server.is_down, server.folder = False, next_version(site, tmp_path / "next")
    server.replaced["course/HASH/course.zip"] = b"Blocked"
    with tab.page.expect_console_message(lambda said: "did not arrive" in said.text):
        tab.front()
    server.is_down = True
    tab.open(SPIDERS)
    expect(tab.run(2, "print(draw_tree(Nim(1)))")).to_contain_text("Nim(1)")
    expect(tab.part(".course-bar")).not_to_contain_text("new version")

    server.is_down, server.replaced, server.sent = False, {}, 0
    other = Tab(tab.page.context, server)
    other.front()
    expect(other.page.locator("#offline")).to_contain_text("no network", timeout=PATIENCE)
    assert server.sent < 5_000_000  # Python and Jupyter have not changed
    server.is_down = True
    other.press("Get the new version: Lesson 40")
    other.press("Get it")
    tab.press("Use it here")
    expect(tab.cell(3)).to_contain_text("new = 2", timeout=PATIENCE)
    assert stored(tab) == {"earlier/40_spiders (1).ipynb": "mine = 1"}


def test_a_learner_who_has_not_downloaded_lately_is_reminded(tab, tmp_path):
    notes = tab.page.locator(".course-notes")
    tab.open(SPIDERS)
    tab.run(1)
    tab.page.reload()
    tab.settle()
    expect(notes).to_be_empty()
    tab.page.add_init_script("{ const now = Date.now; Date.now = () => now() + 3_600_000; }")
    tab.page.reload()
    expect(notes).to_contain_text("not downloaded")
    tab.download(tmp_path)
    expect(notes).to_have_text(re.compile("^Look for"))

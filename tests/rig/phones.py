"""Phones at a live table: plain HTTP clients, and real browsers."""

import json
import os
import re
import shutil
import threading
from contextlib import closing, contextmanager, suppress
from itertools import count

import requests
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.rig.settling import COUNT_REQUESTS, settle
from tests.rig.sound_card import until

PHONE, TABLET = (390, 780), (1024, 768)
_SMALLEST, _SIDEWAYS = (320, 568), (740, 360)
_TAPS = count()
# What is on a staff is as small as print, and is hit by nearness.
_MISFITS = """async () => {
    await new Promise(requestAnimationFrame);
    const controls = [...document.querySelectorAll("button:not(.spot), input:not(.unseen), textarea, select, a")];
    const small = controls.filter((each) => each.offsetWidth && Math.min(each.offsetWidth, each.offsetHeight) < 44);
    const wide = document.documentElement.scrollWidth > innerWidth;
    return [...small.map((each) => each.outerHTML), ...(wide ? ["the page scrolls sideways"] : [])];
}"""


def invitation(table):
    address, code = re.fullmatch(
        r"Go to (.*)\. The code is (.*)\.", table.type("what's the table code")["said"]
    ).groups()
    return f"http://{address}", code.replace(", ", "")


class Phone:
    """Keeps everything that it is ever sent."""

    def __init__(self, url, code=None, seat=None):
        self.url, self.received, self.pictures = url, [], []
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["Origin"] = url
        if code:
            self.post("join", code=code).raise_for_status()
            threading.Thread(target=self._follow, daemon=True).start()
            until(lambda: self.pictures)
        if seat:
            self.post("seat", name=seat).raise_for_status()
            until(lambda: self.pictures[-1]["seat"] == seat)

    def get(self, path, **options):
        return self._kept(self.session.get(f"{self.url}/{path}", **options))

    def post(self, path, **body):
        return self._kept(self.session.post(f"{self.url}/api/{path}", json=body))

    def say(self, line, tap=None):
        return self.post("order", say=line, tap=tap or str(next(_TAPS))).json()

    def order(self, do, against=None, **fields):
        return self.post("order", do=do, fields=fields, against=against).json()

    def on_picture(self, picture):
        self.pictures.append(picture)

    def _kept(self, response):
        self.received.append(response.text)
        return response

    def _follow(self):
        with suppress(requests.RequestException):
            for line in self.session.get(f"{self.url}/api/events", stream=True).iter_lines(chunk_size=None):
                if line.startswith(b"data: "):
                    self.received.append(line.decode())
                    self.on_picture(json.loads(line[6:]))


class Browser:
    """Real headless Chromium. Calling it opens a page as a new phone."""

    def __init__(self, chromium):
        self._chromium, self._faults = chromium, []

    def __call__(self, url, code, seat=None, size=PHONE, table=None):
        page = self._chromium.new_page(viewport=_viewport(size), has_touch=True, reduced_motion="reduce")
        page.table = table
        page.add_init_script(COUNT_REQUESTS)
        page.on("pageerror", lambda error: self._faults.append(error.stack))
        page.on("request", lambda request: request.url.startswith((url, "data:")) or self._faults.append(request.url))
        page.goto(f"{url}/#{code}")
        if seat:
            tap(page, seat)
            page.locator("nav").get_by_role("button", name=seat).wait_for()
        return page

    def put_away(self):
        """Any error in a page, or any request for elsewhere, is a failure."""
        for context in self._chromium.contexts:
            context.close()
        faults, self._faults = self._faults, []
        assert faults == [], faults


@contextmanager
def browser():
    expect.set_options(timeout=30_000)
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=shutil.which("chromium"))) as it,
    ):
        phones = Browser(it)
        yield phones
        phones.put_away()


def button(page, name):
    """By its whole name, or by a pattern."""
    return page.get_by_role("button", name=name, exact=isinstance(name, str)).first


def tap(page, *names):
    for name in names:
        touch(button(page, name))


def touch(target, **options):
    target.wait_for()
    settled(target.page)
    target.tap(**options)


def settled(page):
    settle(page.evaluate, page.table)
    return page


def starting(words):
    return re.compile(f"^{re.escape(words)}")


def write(page, label, text):
    field = page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.press("Enter")


def look(page, name):
    """Axe finds nothing serious; and at any size nothing sticks out sideways, and each control suits a thumb.

    Set SCREENSHOTS to a folder to keep the pictures.
    """
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    assert [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")] == []
    usual, folder = page.viewport_size, os.environ.get("SCREENSHOTS")
    for size in (_SMALLEST, *((PHONE, _SIDEWAYS, TABLET) if folder else (_SIDEWAYS,))):
        page.set_viewport_size(_viewport(size))
        assert page.evaluate(_MISFITS) == [], (name, size)
        if folder:
            page.screenshot(path=f"{folder}/{name}-{size[0]}.png")
    page.set_viewport_size(usual)


def _viewport(size):
    return dict(zip(("width", "height"), size, strict=True))

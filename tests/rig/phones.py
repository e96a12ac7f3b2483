"""Phones at a live table: plain HTTP clients, and real browsers."""

import json
import re
import shutil
import threading
from contextlib import contextmanager, suppress
from itertools import count

import requests
from playwright.sync_api import sync_playwright

from tests.rig.sound_card import until

_TAPS = count()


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


@contextmanager
def browser():
    """Yields a way to open a page as a new phone. Any error in a page, or any request for elsewhere, is a failure."""
    faults = []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def phone(url, code, seat=None, size=(390, 760)):
            page = chromium.new_page(viewport=dict(zip(("width", "height"), size, strict=True)), has_touch=True)
            page.on("pageerror", faults.append)
            page.on("request", lambda request: request.url.startswith((url, "data:")) or faults.append(request.url))
            page.goto(f"{url}/#{code}")
            if seat:
                page.get_by_role("button", name=seat, exact=True).tap()
                page.locator("nav").get_by_role("button", name=seat).wait_for()
            return page

        yield phone
        chromium.close()
    assert faults == []

"""WebKitGTK, the engine of Safari, through Debian's WebDriver on a virtual screen. Playwright needs its own build."""

import base64
import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import requests

from tests.rig.settling import COUNT_REQUESTS, settle
from tests.rig.sound_card import until

_FIND = """const [selector, name] = arguments;
    const named = (each) => (each.getAttribute("aria-label") ?? each.textContent).startsWith(name);
    const found = [...document.querySelectorAll(selector)].find((each) => named(each) && !each.disabled);
    found?.scrollIntoView({ block: "center" });
    return document.querySelector(".shield") ? null : found;"""


class Page:
    """The little of WebDriver that a phone needs."""

    def __init__(self, driver):
        self._http = requests.Session()
        self._http.trust_env = False
        self._url, self._table = driver, None
        until(self._ready, what="WebKit's driver")
        self._url += "/session/" + self._post("session", capabilities={})["sessionId"]
        self._post("window/rect", width=420, height=860)

    def join(self, table):
        self._table = table
        self._post("url", url=f"{table.url}/#{table.code}")
        self.run(COUNT_REQUESTS)

    def run(self, script, *arguments):
        return self._post("execute/sync", script=script, args=arguments)

    def tap(self, *names):
        for name in names:
            self._post(f"element/{self._find('button', name)}/click")

    def write(self, label, text):
        self._post(f"element/{self._find('textarea', label)}/value", text=text + "\ue007")

    def wait_for(self, words):
        until(lambda: words in self.run("return document.body.textContent"), what=words)

    def look(self, name):
        assert self.run("return document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("SCREENSHOTS"):
            picture = base64.b64decode(self._http.get(f"{self._url}/screenshot").json()["value"])
            Path(folder, f"webkit-{name}.png").write_bytes(picture)

    def close(self):
        self._http.delete(self._url)

    def _ready(self):
        with suppress(requests.ConnectionError):
            return self._http.get(f"{self._url}/status").ok

    def _find(self, selector, name):
        until(lambda: self.run(_FIND, selector, name), what=name)
        settle(lambda script: self.run(f"return {script}"), self._table)
        (element,) = until(lambda: self.run(_FIND, selector, name), what=name).values()
        return element

    def _post(self, path, **body):
        response = self._http.post(f"{self._url}/{path}", json=body, timeout=120)
        assert response.ok, response.text
        return response.json()["value"]


@contextmanager
def webkit():
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            stack.callback(process.terminate)
            return process

        screen = start(
            "Xvfb", "-displayfd", "1", "-screen", "0", "800x900x24", "-nolisten", "tcp", stdout=subprocess.PIPE
        )
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        settings = {"DISPLAY": f":{int(screen.stdout.readline())}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        start("WebKitWebDriver", f"--port={port}", env={**os.environ, **settings})
        page = Page(f"http://127.0.0.1:{port}")
        stack.callback(page.close)
        yield page

"""Tells the table how to join Maestro's own Wi-Fi, while that is up."""

from collections.abc import Callable
from textwrap import wrap

from assistant.language.speech import Reply
from assistant.runtime.app import App
from assistant.runtime.speech import say
from hardware import hotspot
from hardware.hotspot import Wifi

_LOOK_EVERY = 2.0


class Hotspot:
    """It says so once an evening, and never into a scene. After that it is on the screen, and said with the code."""

    def __init__(self, look: Callable[[], Wifi | None] = hotspot.raised):
        self._look, self._next_look, self._announced = look, 0.0, False

    def refresh(self, app: App) -> None:
        if app.now < self._next_look:
            return
        self._next_look, app.wifi = app.now + _LOOK_EVERY, self._look()
        app.dialogue.how_to_join = _how_to_join(app.wifi) if app.wifi else ""
        if app.wifi and not (self._announced or app.in_a_scene or app.speaking):
            self._announced = True
            app.notice(Reply(say("hotspot.raised"), app.dialogue.how_to_join, say("hotspot.then")))


def _how_to_join(wifi: Wifi) -> str:
    return say("hotspot.join", name=wifi.name, digits=", ".join(map(" ".join, wrap(wifi.password, 4))))

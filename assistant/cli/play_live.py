"""`maestro play` at the real table, with its devices, phones and screen."""

import sys
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from assistant import settings
from assistant.cli.play import Setup, sit_down
from assistant.errors import UserError
from assistant.language.speech import Reply
from assistant.runtime.app import App, showing
from assistant.runtime.devices import Devices
from assistant.runtime.loop import Loop, View
from assistant.runtime.systemd import Service, may_power_off
from assistant.views.terminal import Terminal
from assistant.web.server import Server
from hardware import screen


def live(setup: Setup) -> None:
    chosen, loop = settings.load(setup.data), Loop()
    terminal = Terminal(setup.as_json)
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and not setup.as_json:
        from assistant.views.dashboard import Dashboard

        terminal = Dashboard()
    with ExitStack() as stack:
        devices = stack.enter_context(Devices(loop, chosen))
        recogniser = devices.recogniser()
        table, greeting = stack.enter_context(
            sit_down(setup, chosen, recogniser.sound if recogniser else str, live=True)
        )
        app = App(table, showing(terminal.show))
        app.dialogue.may_power_off = may_power_off()
        faults = devices.equip(app, recogniser)
        views: list[View] = [Service().refresh]
        for attach in (partial(_serve_phones, setup.data, loop), _light_the_screen):
            try:
                views += attach(app, stack)
            except UserError as fault:
                faults.append(str(fault))
        loop.run(app, Reply(*faults, greeting), terminal, views)


def _serve_phones(data: Path, loop: Loop, app: App, stack: ExitStack) -> list[View]:
    phones = app.table.settings.phones
    if not phones.serve:
        return []
    try:
        server = stack.enter_context(closing(Server(app, data, loop.post)))
    except OSError as error:
        raise UserError(f"No phones tonight: I can't use port {phones.port}.") from error
    app.dialogue.phones = server.bridge
    server.start()
    return [lambda app: server.bridge.refresh(app.snapshot)]


def _light_the_screen(app: App, stack: ExitStack) -> list[View]:
    if not screen.wanted(mode := app.table.settings.screen):
        return []
    try:
        lit = stack.enter_context(closing(screen.Screen(mode)))
    except screen.ScreenError as error:
        raise UserError(str(error)) from error
    from assistant.views.screen import TableScreen  # it loads pygame

    table_screen = TableScreen(lit)
    return [lambda app: table_screen.refresh(app.snapshot)]

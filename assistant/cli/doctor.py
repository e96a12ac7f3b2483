"""`maestro doctor`: checks the machine at hand, and says how to mend each fault."""

import os
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from assistant import settings
from assistant.cli import bug_report, microphone_test, sound_check, speed_check
from assistant.errors import UserError
from assistant.runtime import checkup
from assistant.settings import Settings
from assistant.views.checkup import Finding
from audio import models, soundfont
from audio.files import SoundFileError
from audio.models import ModelError
from hardware import screen
from hardware.panel import Panel

_TO_STOP = "sudo systemctl stop maestro (on a desktop: systemctl --user stop maestro)"


def run(data: Path, listen: bool, report: bool = False) -> bool:
    """Whether all is well."""
    running = checkup.ask_running(data)
    if listen and running is not None:
        raise UserError(f"The running Maestro has the microphone. Stop it first: {_TO_STOP}")
    findings = []
    try:
        chosen = settings.load(data)
    except UserError as error:
        chosen, findings = Settings(), _shown([Finding("FAULT", "Settings", str(error))])
    if running is None:
        findings += _shown(sound_check.findings(chosen, data))
        findings += _shown(_pins(chosen))
        findings += _shown(_screen(chosen))
    else:
        findings += _shown([Finding("ok", "Maestro", "It is running, and reports on its own devices."), *running])
    findings += _shown(_models())
    findings += _shown(speed_check.findings(chosen, thorough=report))
    findings += _shown(_band())
    findings += _shown(_disk(data))
    if report:
        print(f"Wrote {bug_report.write(findings, chosen)}. It holds no sound, story or password.")
    faults = list(dict.fromkeys(finding.part for finding in findings if finding.verdict == "FAULT"))
    if listen and not microphone_test.run(chosen, data):
        faults.append("Hearing")
    if running is None and not listen:
        print("To test it with your own voice: maestro doctor --listen")
    print(f"To mend: {', '.join(faults)}." if faults else "Maestro is ready to play.")
    return not faults


def fetch() -> bool:
    """Whether every model is here now."""
    return all(finding.verdict == "ok" for finding in _shown(_models()))


def _shown(findings: Iterable[Finding]) -> list[Finding]:
    """One at a time, since some take seconds."""
    shown = []
    for finding in findings:
        print(finding, flush=True)
        shown.append(finding)
    return shown


def _models() -> Iterator[Finding]:
    for model in models.all_models():
        try:
            yield Finding("ok", f"{model.name} model", str(model.fetch()))
        except ModelError as error:
            yield Finding("FAULT", f"{model.name} model", str(error))


def _band() -> Iterator[Finding]:
    try:
        list(soundfont.play([]))
    except SoundFileError as error:
        yield Finding("FAULT", "Band", str(error))


def _pins(chosen: Settings) -> Iterator[Finding]:
    with closing(Panel(chosen.pins, lambda _: None)) as panel:
        yield from checkup.pin_findings(panel)
        if panel.fitted:
            for colour in ("green", "amber", "red", None):
                panel.show(colour, listening=colour is None)
                panel.beep([(880, 0.05)])
                time.sleep(0.3)
            yield Finding("ok", "Pins", "Each light should have lit, with a beep. docs/appliance.md has the wiring.")


def _screen(chosen: Settings) -> Iterator[Finding]:
    if screen.wanted(chosen.screen):
        try:
            screen.Screen(chosen.screen).close()
        except screen.ScreenError as error:
            # From a remote login, a desktop's display is out of reach though nothing is wrong with it.
            yield checkup.screen_finding(str(error))._replace(verdict="note" if chosen.screen == "auto" else "FAULT")
        else:
            yield checkup.screen_finding("")


def _disk(data: Path) -> Iterator[Finding]:
    try:
        data.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=data, buffering=0) as file:
            began = time.monotonic()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            took = time.monotonic() - began
    except OSError as error:
        advice = "Free some space, or pass another --data."
        yield Finding("FAULT", "Disk", f"Cannot write in {data}: {error.strerror}. {advice}")
    else:
        room = checkup.disk_finding(data)
        yield room._replace(words=f"{room.words} {data} saves in {took * 1000:.0f} ms.")

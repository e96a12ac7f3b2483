"""How Maestro comes to be on the guest: afresh, or over the released version. Either ends in a game that has a Vera."""

import re

from bench.guest import wifi
from bench.guest.table import CABLE, DATA, Table, expect

_GAME = "Vera directs\\nstart scene\\nend scene\\npens down\\nVera, line five\\n"
_CRASH = """
def _play(setup):
    with sit_down(setup, settings.load(setup.data), str):  # which rewrites the journal in today's format
        raise SystemExit("This version is broken.")
"""


def it_boots(table: Table) -> None:
    table.boot()
    table.unpack()
    table.run(f"udevadm settle; echo off >{CABLE}")


def it_installs_with_one_command(table: Table) -> None:
    _plug_in_everything(table)
    said = table.install("--hotspot")
    expect("Log out and in again" in said, said)
    _expect_a_good_verdict(said)
    table.wait_for("What shall we play")
    table.say("Maestro, quick game for three.", "^[^>].*Vera")


def the_released_version_has_a_game_in_progress(table: Table) -> None:
    table.run("mv /opt/released /opt/maestro")
    play = f"/opt/maestro/.venv/bin/maestro --game macguffin --players Vera,Otto --typed --data {DATA}"
    table.run(f"printf '{_GAME}' | {play}; chmod -R g+w {DATA}")
    table.install(clone="/opt/maestro")
    table.wait_for("Back to MacGuffin")


def a_failed_upgrade_leaves_it_running(table: Table) -> None:
    (table.machine.share / "crash.py").write_text(_CRASH)
    table.run("cp -r /home/pi/maestro /tmp/broken; cat /share/crash.py >>/tmp/broken/assistant/cli/play_live.py")
    said = table.install("|| echo refused", clone="/tmp/broken")
    expect("still in place" in said and said.endswith("refused\n"), said)
    table.wait_for("This version is broken")
    table.wait_for("Back to MacGuffin.*Otto")
    table.run("systemctl is-active maestro; test ! -e /opt/maestro/plumbing")


def an_upgrade_goes_on_with_the_game(table: Table) -> None:
    table.run("systemctl stop maestro")  # or the old version would take the card, and the host's time
    _plug_in_everything(table)
    table.skip_to_now()
    _expect_a_good_verdict(table.install("--hotspot"))
    table.wait_for("Back to MacGuffin.*Otto")
    table.say("Maestro, Otto, line one.", "^[^>].*Vera")


def _plug_in_everything(table: Table) -> None:
    table.machine.monitor("device_add usb-audio,id=unheard,audiodev=nowhere")
    table.plug_in_speakerphone()
    wifi.switch_on_radios(table.machine)
    wifi.switch_on_router(table.machine)
    table.run("amixer -q -c Intel sset Master 5% mute")


def _expect_a_good_verdict(said: str) -> None:
    """The guest's processor is about as slow as the doctor allows."""
    expect(
        re.search(r"Story Table.*password \d{12}", said)
        and re.search(r"(ready to play|To mend: Listening speed)\.\n$", said),
        said,
    )


AFRESH = (it_boots, it_installs_with_one_command)
UPGRADE = (
    it_boots,
    the_released_version_has_a_game_in_progress,
    a_failed_upgrade_leaves_it_running,
    an_upgrade_goes_on_with_the_game,
)

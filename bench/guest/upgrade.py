"""An owner of the released version upgrades, with a game in progress. Each function is one check, in order."""

from bench.guest.table import DATA, Table, expect

_GAME = "Vera directs\\nstart scene\\nend scene\\npens down\\nVera, line five\\n"
_CRASH = """
def _play(setup):
    with sit_down(setup, settings.load(setup.data), str):  # which rewrites the journal in today's format
        raise SystemExit("This version is broken.")
"""


def the_released_version_has_a_game_in_progress(table: Table) -> None:
    table.boot()
    table.unpack()
    table.run("echo off >/sys/class/drm/card0-Virtual-1/status; mv /opt/released /opt/maestro")
    table.run(
        f"printf '{_GAME}' | /opt/maestro/.venv/bin/maestro --game macguffin --players Vera,Otto --typed --data {DATA}"
    )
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
    table.plug_in_speakerphone()
    table.run("systemctl stop maestro")  # or the old version would spend the host's time on listening
    table.skip_to_now()
    table.install()
    table.wait_for("Back to MacGuffin.*Otto")
    table.say("Maestro, Otto, line one.", "^[^>].*Vera")


def the_owner_gets_a_report_while_it_runs(table: Table) -> None:
    said = table.as_owner("maestro doctor --report; cat maestro-report.txt")
    expect(table.finding(said, "Microphone").startswith("ok") and "/var/cache/maestro/models" in said, said)
    expect("A typed command: median" in said and "NRestarts=" in said and "Otto" not in said, said)
    (table.machine.folder / "report.txt").write_text(said)


def stopping_it_loses_no_device(table: Table) -> None:
    table.run("systemctl stop maestro")
    expect(not any("lost the" in line for line in table.log()[-6:]), str(table.log()[-6:]))


CHECKS = (
    the_released_version_has_a_game_in_progress,
    a_failed_upgrade_leaves_it_running,
    an_upgrade_goes_on_with_the_game,
    the_owner_gets_a_report_while_it_runs,
    stopping_it_loses_no_device,
)

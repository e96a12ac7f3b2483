"""The installer, into a scratch folder, with stand-ins for the system's tools. bench/appliance uses the real ones."""

import subprocess

import pytest

from tests.rig import ROOT

STAND_IN = """#!/bin/bash
echo "$(basename "$0") $*" >>"$DESTDIR/../calls"
if [[ $0 == */setup ]]; then
    [[ $FAILS != download ]] || exit 1
    mkdir -p "$DESTDIR/opt/maestro.new/.venv/bin"
    [[ -e $DESTDIR/opt/maestro.new/.venv/bin/maestro ]] ||
        echo "#!$DESTDIR/opt/maestro.new/.venv/bin/python" >"$DESTDIR/opt/maestro.new/.venv/bin/maestro"
elif [[ $* == *"start maestro" && $FAILS && ! -e $DESTDIR/opt/maestro/assistant/old.py ]]; then
    echo "a newer format" >"$DESTDIR/var/lib/maestro/journal.sqlite3"
    if [[ $FAILS == login ]]; then kill -HUP $PPID; else exit 1; fi
fi
"""


@pytest.fixture
def root(tmp_path):
    (tmp_path / "root/var/lib/maestro").mkdir(parents=True)
    (tmp_path / "root/var/lib/maestro/journal.sqlite3").write_text("a game")
    return tmp_path / "root"


@pytest.fixture
def install(root, tmp_path):
    (tools := tmp_path / "bin").mkdir()
    for program in ("systemctl", "loginctl", "groupadd", "useradd", "usermod", "nmcli", "sync", "setup"):
        (tools / program).write_text(STAND_IN)
        (tools / program).chmod(0o755)

    def install(*options, fails=""):
        env = {"PATH": f"{tools}:/usr/bin:/bin", "DESTDIR": root, "MAESTRO_SETUP": tools / "setup"}
        env |= {"SUDO_USER": "a-new-owner", "FAILS": fails}
        (tmp_path / "calls").write_text("")
        run = subprocess.run([ROOT / "scripts/install", *options], env=env, capture_output=True, text=True)
        assert bool(run.returncode) == bool(fails), run.stderr
        return run.stdout + run.stderr, (tmp_path / "calls").read_text().splitlines()

    return install


@pytest.mark.parametrize(("kind", "unit"), [("--lite", "system"), ("--desktop", "user")])
def test_an_upgrade_keeps_the_choices_and_removal_keeps_only_the_games(install, root, kind, unit):
    said, _ = install(kind, "--hotspot")
    assert ("Log out and in again" in said) == (kind == "--lite")
    (root / "opt/maestro/assistant/old.py").touch()
    install()
    assert not (root / "opt/maestro/assistant/old.py").exists()
    assert (root / "opt/maestro/.venv/bin/maestro").read_text() == f"#!{root}/opt/maestro/.venv/bin/python\n"
    assert [path.name for path in (root / "opt").iterdir()] == ["maestro"]
    units = {str(path.relative_to(root / "etc/systemd")) for path in root.glob("etc/systemd/*/*")}
    assert units == {f"{unit}/maestro.service", "system/maestro-hotspot.service"}
    install("--remove")
    assert [path.name for path in root.rglob("*") if not path.is_dir()] == ["journal.sqlite3"]


@pytest.mark.parametrize("fails", ["download", "start", "login"])
def test_a_failed_upgrade_leaves_the_old_version_running_with_its_unit_and_journal(install, root, fails):
    install("--lite")
    (root / "opt/maestro/assistant/old.py").touch()
    (root / "etc/systemd/system/maestro.service").write_text("the old unit")
    said, calls = install(fails=fails)
    assert "the version that you had is still in place" in said
    assert calls[-1] == ("setup --service" if fails == "download" else "systemctl start maestro")
    assert (root / "opt/maestro/assistant/old.py").exists()
    assert (root / "opt/maestro/.venv/bin/maestro").read_text() == f"#!{root}/opt/maestro/.venv/bin/python\n"
    assert (root / "etc/systemd/system/maestro.service").read_text() == "the old unit"
    assert (root / "var/lib/maestro/journal.sqlite3").read_text() == "a game"


def test_a_32_bit_system_is_refused_before_anything_is_installed(tmp_path):
    (tmp_path / "getconf").write_text("#!/bin/sh\necho 32")
    (tmp_path / "getconf").chmod(0o755)
    run = subprocess.run([ROOT / "scripts/setup"], env={"PATH": f"{tmp_path}:/usr/bin:/bin"}, capture_output=True)
    assert (run.returncode, b"needs a 64-bit system" in run.stderr) == (1, True)

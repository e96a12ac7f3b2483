"""The units and the doctor."""

import os
import re
import subprocess
from dataclasses import asdict

import pytest

from assistant import settings
from assistant.cli import microphone_test
from bench import room, voices
from tests.rig import MAESTRO, ROOT, maestro


@pytest.mark.parametrize("unit", ["maestro.service", "maestro-desktop.service", "maestro-hotspot.service"])
def test_systemd_accepts_the_units(tmp_path, unit):
    text = (ROOT / "systemd" / unit).read_text().replace("@GROUP@", "maestro")
    (tmp_path / unit).write_text(text.replace("/opt/maestro/.venv/bin/", MAESTRO.removesuffix("maestro")))
    run = subprocess.run(["systemd-analyze", "verify", "--recursive-errors=no", tmp_path / unit], capture_output=True)
    assert run.returncode == 0, run.stderr


def test_the_system_unit_is_hardened():
    command = ["systemd-analyze", "security", "--offline=yes", "--threshold=25", ROOT / "systemd/maestro.service"]
    assert subprocess.run(command, capture_output=True).returncode == 0


def test_the_settings_template_shows_every_default(tmp_path):
    settings.write_template(tmp_path)
    text = (tmp_path / "settings.toml").read_text()
    (tmp_path / "settings.toml").write_text(re.sub(r"(?m)^# (?=\w+ = )", "", text))
    assert settings.load(tmp_path) == settings.Settings()
    for key, value in asdict(settings.Settings()).items():
        assert all(f"# {name} = " in text for name in (value if isinstance(value, dict) else [key]))


def test_with_no_sound_the_doctor_says_how_to_mend_it(tmp_path):
    (tmp_path / "settings.toml").write_text("clok = 1")
    run = maestro("doctor", "--data", tmp_path)
    assert run.returncode == 1
    for finding in ("FAULT Settings", "FAULT Microphone: No microphone found. Plug one in", "ok    Vosk", "ok    Disk"):
        assert finding in run.stdout


def test_the_doctor_measures_the_echo_and_has_ten_commands_read(tmp_path, sound_card):
    sound_card.echo()
    command, report = [MAESTRO, "doctor", "--listen", "--data", tmp_path], ""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | sound_card.env) as doctor:
        for line in doctor.stdout:
            report += line
            if line.startswith("Say: "):
                sound_card.speak(2 * room.from_a_seat(voices.speak("rms", line[6:-2]), 1))
    assert re.search(r"Echo: (Only )?\d+ dB", report)
    assert "FAULT Level: The microphone gives pure silence" in report
    assert int(re.search(rf"Understood (\d+) of {len(microphone_test.COMMANDS)}, \d\.\d+ s", report)[1]) >= 7

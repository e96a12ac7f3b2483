"""Things going wrong around the real process."""

import os
import resource
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
import soundfile

from audio.pcm import HEAR_RATE
from bench import voices
from tests.rig import MAESTRO, VOSK_MODEL, json_lines, maestro
from tests.rig.ears import sine
from tests.rig.live import Live
from tests.rig.sound_card import until

NEW = ("--game", "macguffin", "--players", "Vera,Otto")


def test_sound_that_is_absent_vanishes_or_freezes_is_mentioned_once_and_picked_up_again(tmp_path, sound_card):
    def recovers(times):
        until(lambda: table.told("microphone is back") == table.told("loudspeaker is back") == times, what="recovery")
        table.wait_for_silence()
        assert table.say("Maestro, what's the score?")["said"].startswith("Desire")

    def loses(times):
        until(lambda: table.told("lost the microphone") == table.told("lost the loudspeaker") == times, what="the loss")
        assert table.type("why")["status"] == "done"

    sound_card.unplug()
    with Live(tmp_path, *NEW, card=sound_card) as table:
        assert table.told("No microphone") == table.told("No loudspeaker") == 1
        sound_card.plug_in()
        recovers(1)
        sound_card.unplug()
        loses(1)
        sound_card.plug_in()
        recovers(2)
        sound_card.server.send_signal(signal.SIGSTOP)
        loses(2)
        sound_card.server.send_signal(signal.SIGCONT)
        recovers(3)


def test_an_unplugged_microphone_is_noticed_though_the_server_offers_the_loudspeaker_instead(tmp_path, sound_card):
    with Live(tmp_path, *NEW, card=sound_card) as table:
        sound_card.pactl("unload-module", "module-remap-source")
        until(lambda: table.told("lost the microphone"), what="the loss")
        sound_card.pactl("load-module", "module-remap-source", "source_name=mic", "master=mic_in.monitor")
        until(lambda: table.told("microphone is back"), what="recovery")
        assert not table.told("loudspeaker")


def test_with_no_port_screen_or_pins_it_says_so_and_plays_on(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        broken = {"SDL_VIDEODRIVER": "none-such", "GPIOZERO_MOCK_PIN_CLASS": "mockpin"}
        (tmp_path / "settings.toml").write_text('screen = "window"\n[pins]\nbuzzer_type = "passive"')
        with Live(tmp_path, *NEW, env=broken, port=taken.getsockname()[1]) as table:
            assert [table.told(fault) for fault in ("No phones", "can't use the screen", "pin 13")] == [1, 1, 1]
            assert table.type("Vera directs")["status"] == "done"


def test_corrupt_models_give_way_to_their_stand_ins(tmp_path):
    shutil.copytree(VOSK_MODEL, tmp_path / "model", copy_function=os.symlink)
    (tmp_path / "model/am/final.mdl").unlink()
    for corrupt in ("model/am/final.mdl", "voice.onnx", "voice.onnx.json"):
        (tmp_path / corrupt).write_text("{}")
    soundfile.write(tmp_path / "in.wav", voices.speak("rms", "Maestro, what's the score?"), HEAR_RATE)
    models = {"MAESTRO_VOSK_MODEL": str(tmp_path / "model"), "MAESTRO_PIPER_VOICE": str(tmp_path / "voice.onnx")}
    run = maestro(
        *NEW, "--data", tmp_path, "--input", "in.wav", "--output", "out.wav", "--json", env=models, cwd=tmp_path
    )
    assert json_lines(run)[-1]["said"].startswith("Desire")
    assert [run.stderr.count(f"Meanwhile {name}") for name in ("PocketSphinx", "espeak-ng")] == [1, 1]


def test_with_the_disk_full_a_command_is_refused_whole_and_works_once_there_is_room(tmp_path):
    with Live(tmp_path, *NEW) as table:
        before = table.type("Vera directs")["state"]
        usual = resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (600, resource.RLIM_INFINITY))
        refusal = table.type("start scene")
        assert (refusal["status"], refusal["state"]) == ("refused", before)
        assert "Check my disk" in refusal["said"]
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, usual)
        table.type("start scene")
    assert json_lines(maestro("--data", tmp_path, "--typed", "--json"))[0]["state"]["waiting"]["for"] == "narration"


def test_on_a_read_only_disk_it_resumes_and_refuses_changes(tmp_path):
    maestro(*NEW, "--data", tmp_path, "--typed", typed="Vera directs")
    for path in (tmp_path, *tmp_path.rglob("*")):
        path.chmod(0o555)
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*unprivileged, MAESTRO, "--data", tmp_path, "--typed", "--json"]
    lines = json_lines(subprocess.run(command, input="start scene\nwhy", capture_output=True, text=True))
    assert [line["status"] for line in lines] == ["notice", "refused", "done"]


@pytest.mark.parametrize("signum", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_stop_on_the_heels_of_the_greeting_is_a_clean_one(tmp_path, signum):
    # Sent from outside, the signal would seldom come soon enough.
    script = f"""
import signal
from assistant import cli
from assistant.views import terminal
terminal.Terminal.show = lambda *_: signal.raise_signal({signum.value})
cli.main()
"""
    command = [sys.executable, "-c", script, "--typed", "--data", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        assert process.wait(60) == 0


def test_a_stop_is_heeded_though_the_machine_stalls_just_then(tmp_path):
    script = """
import signal, time
from assistant import cli
from assistant.views import terminal

def stall_and_stop(*_):
    time.sleep(0.2)
    signal.raise_signal(signal.SIGTERM)

signal.signal(signal.SIGALRM, stall_and_stop)
terminal.Terminal.start = lambda *_: signal.setitimer(signal.ITIMER_REAL, 0.02)
cli.main()
"""
    assert subprocess.run([sys.executable, "-c", script, "--typed", "--data", tmp_path], timeout=30).returncode == 0


def test_the_scene_clock_ignores_a_jump_of_the_wall_clock(tmp_path):
    (offset := tmp_path / "offset").write_text("+0")
    library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
    jumpy = {"FAKETIME_TIMESTAMP_FILE": str(offset), "FAKETIME_NO_CACHE": "1", "FAKETIME_DONT_FAKE_MONOTONIC": "1"}
    with Live(tmp_path, *NEW, env={"LD_PRELOAD": str(library), "FAKETIME_FORCE_MONOTONIC_FIX": "0", **jumpy}) as table:
        table.type("Vera directs")
        table.type("start scene")
        for jump in ("+3d", "-400d"):
            offset.write_text(jump)
            time.sleep(0.2)
            assert 480 < table.type("how much time is left")["state"]["clock"]["left"] < 600


@pytest.fixture
def appliance(tmp_path):
    (tmp_path / "systemctl").write_text(f'#!/bin/sh\necho "$@" >"{tmp_path}/asked"')
    (tmp_path / "systemctl").chmod(0o755)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0maestro-test-{os.getpid()}")
        systemd.settimeout(60)
        yield (
            systemd,
            {
                "NOTIFY_SOCKET": f"@maestro-test-{os.getpid()}",
                "WATCHDOG_USEC": "600000",
                "MAESTRO_APPLIANCE": "1",
                "MAESTRO_MEDIA": f"{tmp_path}/media/*",
                "PATH": f"{tmp_path}:{os.environ['PATH']}",
            },
        )


def test_as_a_service_it_notifies_takes_a_stick_and_powers_off_when_asked_twice(tmp_path, appliance):
    systemd, env = appliance
    with Live(tmp_path, *NEW, env=env) as table:
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        (tmp_path / "stick/Songs").mkdir(parents=True)
        soundfile.write(tmp_path / "stick/Songs/Vera.wav", sine(440, 1, 8000), 8000)
        (tmp_path / "media").mkdir()
        (tmp_path / "stick").rename(tmp_path / "media/sda1")
        until(lambda: "Vera" in table.type("what songs are there")["said"], what="the song")
        assert table.type("shut down")["status"] == "asked"
        assert not (tmp_path / "asked").exists()
        table.type("yes")
        until(lambda: (tmp_path / "asked").exists() and (tmp_path / "asked").read_text() == "poweroff\n")


def test_five_taps_of_the_button_power_off_an_appliance_and_nothing_else(sit):
    game = sit()
    assert "only switch off a Pi" in game.refused("shut down")
    game.app.dialogue.may_power_off = True
    for tap in range(10):
        assert not game.app.dialogue.powering_off
        game.app.pass_time(3 if tap < 6 else 0.3)
        game.app.button("tap")
    assert game.app.dialogue.powering_off

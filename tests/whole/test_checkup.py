"""The real process on a Pi's cards with no sound server, as devices come and go."""

import os
import signal
import subprocess
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from assistant import settings
from assistant.games.plan import Refused
from assistant.runtime import screen_keeper
from assistant.runtime.checkup import LiveCheckup, ask_running
from assistant.runtime.devices import Devices
from assistant.runtime.loop import Loop
from assistant.runtime.screen_keeper import ScreenKeeper
from tests.rig import PIPER_VOICE, maestro
from tests.rig.alsa_cards import AlsaCards
from tests.rig.live import Live
from tests.rig.sound_card import until

SPEAKERPHONE = {"id": "usb", "capture": 16_000, "playback": 48_000, "hears": "usb"}
NEW = ("--game", "macguffin", "--players", "Vera,Otto")


@pytest.fixture
def cards(tmp_path):
    return AlsaCards(tmp_path / "room")


def test_a_speakerphone_plugged_in_late_is_found_and_named_and_the_doctor_hears_of_it(tmp_path, cards):
    cards.plug_in()
    (tmp_path / "settings.toml").write_text('[sound]\nvoice = "espeak"')
    with Live(tmp_path, *NEW, env=cards.env) as table:
        assert table.told("No microphone") == 1
        until(lambda: table.pins.count("GPIO24 1") > 2, what="the red light to blink")
        cards.plug_in(USB_Speakerphone=SPEAKERPHONE)
        until(lambda: table.told("listening and speaking through the USB Speakerphone"), what="the choice")
        until(lambda: table.told("microphone is back"), what="the microphone")
        until(lambda: cards.in_use() == {"capture": "usb", "playback": "usb"}, what="the speakerphone")

        voice = {"MAESTRO_PIPER_VOICE": str(PIPER_VOICE)}
        doctor = maestro("doctor", "--report", "--data", tmp_path, env=cards.env | voice, cwd=tmp_path)
        # A loaded test machine may be found too slow.
        assert doctor.stdout.splitlines()[-1] in ("Maestro is ready to play.", "To mend: Listening speed.")
        report = (tmp_path / "maestro-report.txt").read_text()
        for part in (
            "ok    Microphone: USB_Speakerphone",
            "ok    Chirp",
            "Dictation speed: ",
            "A typed command: median",
        ):
            assert part in report
        code = table.type("what's the table code")["said"].rpartition(" is ")[2]
        assert "".join(filter(str.isalpha, code)) not in report

        # As systemd would with KillMode=control-group, or a shutdown does.
        children = subprocess.check_output(["pgrep", "-P", str(table.process.pid), "-f", "audio.port"]).split()
        assert len(children) == 2
        for child in children:
            os.kill(int(child), signal.SIGTERM)
        time.sleep(0.5)
    assert not table.told("lost the")


def test_a_phone_sees_the_devices_and_its_choice_is_used_and_kept(tmp_path, cards, sit, monkeypatch):
    monkeypatch.setenv("ALSA_CONFIG_PATH", cards.env["ALSA_CONFIG_PATH"])
    cards.plug_in(USB_Speakerphone=SPEAKERPHONE)
    app, screen = sit().app, SimpleNamespace(lit=False, fault="")
    with Devices(Loop(), settings.Settings(), tmp_path) as devices:
        devices.equip(app, None)
        with closing(LiveCheckup(app, devices, screen, tmp_path)) as checkup:
            microphones, loudspeakers = checkup.devices()
            assert (microphones.names, microphones.in_use) == (["USB_Speakerphone"], "USB_Speakerphone")
            assert loudspeakers.names[:2] == ["USB_Speakerphone", "bcm2835_Headphones"]
            app.sound_output.chime([(880, 1.0)])
            until(lambda: checkup.level > 0.3, what="the meter to move")
            with pytest.raises(Refused):
                checkup.choose("loudspeaker", "a gramophone")

            checkup.choose("loudspeaker", "bcm2835_Headphones")
            until(lambda: checkup.devices()[1].in_use == "bcm2835_Headphones", what="the jack")
            assert settings.load(tmp_path).sound.loudspeaker == "bcm2835_Headphones"
            assert ("note", "Chirp") in [finding[:2] for finding in ask_running(tmp_path)]
    assert ask_running(tmp_path) is None


def test_a_screen_that_is_not_ready_is_mentioned_once_and_lit_when_it_is(sit, monkeypatch):
    monkeypatch.setattr(screen_keeper, "_RETRY", 0.05)
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    app = sit().app
    with closing(ScreenKeeper("window")) as keeper:
        assert "can't use the screen" in until(keeper.first_complaint)
        replies = app.replies
        keeper.refresh(app)
        assert app.replies == replies
        monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
        until(lambda: keeper.refresh(app) or keeper.lit, what="the screen")
        assert not keeper.fault

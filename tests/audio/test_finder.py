from contextlib import closing

import numpy as np
import pytest

from audio import levels, routes
from audio.chirp import chirp, trace
from audio.finder import Finder
from audio.meter import Meter
from audio.pcm import HEAR_RATE, silence
from audio.routes import Route
from bench import room, voices
from tests.rig.alsa_cards import AlsaCards

ANY = {"microphone": "", "loudspeaker": ""}
SPEAKERPHONE = {"id": "usb", "capture": 16_000, "playback": 48_000}


@pytest.fixture
def cards(tmp_path, monkeypatch):
    cards = AlsaCards(tmp_path / "room")
    monkeypatch.setenv("ALSA_CONFIG_PATH", cards.env["ALSA_CONFIG_PATH"])
    return cards


def opened(finder):
    with closing(finder.microphone()) as microphone, closing(finder.loudspeaker()) as loudspeaker:
        return microphone.name, loudspeaker.name


def test_the_output_that_is_heard_beats_the_likelier_name_and_is_remembered(cards, tmp_path):
    cards.plug_in(USB_Dongle={**SPEAKERPHONE, "hears": "jack"})
    first = Finder(ANY, tmp_path / "sound.json")
    assert opened(first) == ("USB_Dongle", "bcm2835_Headphones")
    assert (first.choice.heard, first.is_news, cards.has_sounded("jack")) == (True, True, True)

    again = Finder(ANY, tmp_path / "sound.json")
    assert opened(again) == ("USB_Dongle", "bcm2835_Headphones")
    assert (again.is_news, cards.has_sounded("jack")) == (False, False)


def test_a_speakerphone_that_cancels_its_own_sound_is_kept_whole_at_its_two_rates(cards):
    cards.plug_in(USB_Speakerphone=SPEAKERPHONE)
    finder = Finder(ANY)
    with closing(finder.microphone()) as microphone, closing(finder.loudspeaker()) as loudspeaker:
        assert (microphone.name, microphone.rate) == ("USB_Speakerphone", 16_000)
        assert (loudspeaker.name, loudspeaker.rate) == ("USB_Speakerphone", 48_000)
    assert not finder.choice.heard


def test_a_named_device_wins_and_one_that_was_left_at_home_gives_way(cards):
    cards.plug_in(USB_Speakerphone={**SPEAKERPHONE, "hears": "usb"})
    finder = Finder({"microphone": "Yeti", "loudspeaker": "headphones"})
    assert opened(finder) == ("USB_Speakerphone", "bcm2835_Headphones")
    assert finder.missing("microphone") == "No microphone is named Yeti. I see: USB_Speakerphone."


def test_a_faint_chirp_is_heard_under_talk_and_nothing_else_is_taken_for_one():
    talk = np.resize(voices.speak("rms", "The rain came down on the city all night."), 2 * HEAR_RATE)
    whistle = np.sin(2 * np.pi * 1000 * np.arange(len(talk)) / HEAR_RATE).astype(np.float32)
    cough = np.concatenate([silence(HEAR_RATE), 100 * room.hiss(HEAR_RATE // 10, 1), silence(HEAR_RATE)])
    for other in (talk, whistle, cough, room.music(len(talk), 1), room.hiss(len(talk), 2), silence(len(talk))):
        assert not trace(other).heard
    faint = 0.05 * np.resize(np.concatenate([silence(HEAR_RATE), chirp(HEAR_RATE), silence(HEAR_RATE)]), len(talk))
    assert trace(0.3 * talk + faint).heard


def test_a_pi_s_cards_are_ranked_and_named_whatever_their_numbers():
    names = [
        "vc4-hdmi-0: MAI PCM i2s-hifi-0 (hw:0,0)",
        "bcm2835 Headphones: - (hw:1,0)",
        "Jabra SPEAK 410 USB: Audio (hw:3,0)",
        "sysdefault",
        "default",
        "dmix",
    ]
    best = routes.named("loudspeaker", "", routes.ranked("loudspeaker", names))
    assert [(route.spoken, route.card) for route in best] == [
        ("the Jabra SPEAK 410 USB", 3),
        ("the headphone jack", 1),
        ("the HDMI screen", 0),
        ("the default", None),
    ]


def test_started_by_hand_on_a_desktop_it_takes_the_sound_server_s_choice():
    names = ["USB Audio: - (hw:1,0)", "default", "pulse"]
    assert routes.labels("loudspeaker", routes.ranked("loudspeaker", names)) == ["pulse", "default"]


def test_as_a_desktop_s_service_it_chirps_through_each_of_the_server_s_cards(sound_card, tmp_path, monkeypatch):
    (tmp_path / "alsa.conf").write_text("pcm.pulse { type pulse; hint.show on }\npcm.default { type hw; card 99 }")
    for name, value in (sound_card.env | {"ALSA_CONFIG_PATH": tmp_path / "alsa.conf", "MAESTRO_APPLIANCE": 1}).items():
        monkeypatch.setenv(name, str(value))
    for card in ("usb", "jack"):
        sink = f"sink_name=alsa_output.{card}", f"sink_properties=device.description={card}", "norewinds=1"
        sound_card.pactl("load-module", "module-null-sink", *sink).check_returncode()
    source = "source_name=alsa_input.usb", "source_properties=device.description=usb", "master=alsa_output.jack.monitor"
    sound_card.pactl("load-module", "module-remap-source", *source).check_returncode()
    sound_card.pactl("set-sink-mute", "alsa_output.jack", "1").check_returncode()
    assert opened(finder := Finder(ANY)) == ("usb", "jack")
    assert finder.choice.heard


MIXER = """Simple mixer control 'Speaker',0
  Capabilities: pvolume pswitch pswitch-joined
  Front Left: Playback 2 [6%] [-35.00dB] [on]
Simple mixer control 'PCM',0
  Mono: Playback 30 [70%] [-7.00dB] [on]
Simple mixer control 'Mic',0
  Capabilities: pvolume pvolume-joined cvolume cvolume-joined pswitch pswitch-joined cswitch cswitch-joined
  Mono: Playback 0 [0%] [-23.00dB] [off] Capture 20 [55%] [8.00dB] [off]
"""


@pytest.mark.parametrize(
    ("kind", "change"),
    [("loudspeaker", "'Speaker',0 playback 80% unmute"), ("microphone", "'Mic',0 capture 55% cap")],
)
def test_only_a_level_near_silence_is_lifted_and_never_the_microphone_s_way_to_the_loudspeaker(
    monkeypatch, kind, change
):
    asked = []
    monkeypatch.setattr(levels, "_amixer", lambda _, *words: asked.append(" ".join(words)) or MIXER)
    levels.lift(kind, Route("USB", "USB", card=1))
    assert asked == ["scontents", f"sset {change}"]


def test_the_meter_rises_at_once_falls_slowly_and_remembers_clipping():
    meter = Meter()
    meter.feed(np.full(HEAR_RATE // 10, 0.0316, np.float32))
    assert (meter.level, meter.clipping) == (pytest.approx(0.5, abs=0.01), False)
    meter.feed(np.ones(HEAR_RATE // 10, np.float32))
    meter.feed(silence(HEAR_RATE))
    assert (meter.level, meter.clipping) == (pytest.approx(0.5), True)

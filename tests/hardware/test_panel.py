import struct

import gpiozero
import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware import header
from hardware import panel as module
from hardware.lights import Status, lit
from hardware.panel import Panel, Pins
from tests.rig.sound_card import until


@pytest.fixture
def pin(monkeypatch):
    factory = MockFactory(pin_class=MockPWMPin)
    factory.reset()
    monkeypatch.setattr(gpiozero.Device, "pin_factory", factory)
    return factory.pin


def test_one_colour_is_lit_at_a_time(pin):
    panel = Panel(Pins(), print)
    for colour, listening, on in [
        ("green", False, [22]),
        ("amber", True, [23, 27]),
        ("red", False, [24]),
        (None, 0, []),
    ]:
        panel.show(colour, listening)
        assert [number for number in (22, 23, 24, 27) if pin(number).state] == on


def test_an_active_buzzer_keeps_the_rhythm(pin):
    panel = Panel(Pins(), print)
    panel.beep([(880, 0.01), (None, 0.01), (440, 0.01)])
    until(lambda: len(pin(13).states) == 5)
    assert [change.state for change in pin(13).states] == [0, 1, 0, 1, 0]


def test_a_passive_buzzer_takes_the_pitch_and_is_silenced_on_closing(pin):
    panel = Panel(Pins(buzzer=12, buzzer_type="passive"), print)
    panel.beep([(1320, 600)])
    until(lambda: pin(12).frequency == pytest.approx(1320) and pin(12).state)
    panel.close()
    assert not pin(12).frequency


@pytest.mark.parametrize(("hold", "ending"), [(600, "tap"), (0, "release")])
def test_the_button_tells_a_tap_from_a_hold(pin, monkeypatch, hold, ending):
    monkeypatch.setattr(module, "_HOLD", hold)
    actions = []
    panel = Panel(Pins(), actions.append)
    pin(17).drive_low()
    pin(17).drive_high()
    assert actions == ["press", ending]
    panel.close()


def test_a_pin_in_use_is_reported_and_the_rest_work(pin):
    with gpiozero.LED(22):
        panel = Panel(Pins(), print)
    panel.show("red", False)
    assert panel.faults == ["I can't use pin 22, for green."]
    assert pin(24).state


@pytest.mark.parametrize("pi", [False, True])
def test_no_driver_is_a_fault_only_on_a_pi(monkeypatch, pi):
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "none-such")
    monkeypatch.setattr(module, "on_a_pi", lambda: pi)
    assert len(Panel(Pins(), print).faults) == pi


def test_a_passive_buzzer_is_left_low_after_a_tone(pin, monkeypatch):
    def stop_the_wave_wherever_it_is(buzzer, hertz):  # as lgpio does, and the mock does not
        buzzer._frequency = hertz

    monkeypatch.setattr(MockPWMPin, "_set_frequency", stop_the_wave_wherever_it_is)
    panel = Panel(Pins(buzzer_type="passive"), print)
    panel.beep([(880, 0.01)])
    until(lambda: [change.state for change in pin(13).states] == [0, 0.5, 0])


def test_the_header_is_found_by_its_label(tmp_path, monkeypatch):
    for number, label in {0: "gpio-brcmstb@107d508500", 4: "gpio-brcmstb@107d517c20", 15: "pinctrl-rp1"}.items():
        (tmp_path / f"gpiochip{number}").write_bytes(struct.pack("32s32sI", b"gpiochip", label.encode(), 54))
    monkeypatch.setattr(header.fcntl, "ioctl", lambda chip, *_: chip.read())
    assert header.chip(tmp_path) == 15


def blinks(status, light, colour=None, steps=12):
    return "".join("*" if light in lit(status, step / 4, colour, False) else "." for step in range(steps))


def test_the_lights_tell_starting_ready_and_each_fault_apart():
    assert [blinks(Status.STARTING, light, steps=3) for light in ("green", "amber", "red")] == ["*..", ".*.", "..*"]
    assert (blinks(Status.READY, "green"), blinks(Status.READY, "red")) == ("*...........", "............")
    assert blinks(Status.NO_MICROPHONE, "red") == "*.......*..."
    assert blinks(Status.NO_LOUDSPEAKER, "red") == "*.*.......*."
    assert blinks(Status.NO_MODELS, "red") == "*.*.*......."


def test_the_clock_keeps_its_lights_and_a_fault_moves_to_the_fourth():
    assert blinks(Status.NO_LOUDSPEAKER, "red", "green") == "............"
    assert blinks(Status.NO_LOUDSPEAKER, "listening", "green") == "*.*.......*."
    assert blinks(Status.READY, "green", "amber") == "............"


def test_the_lights_move_by_themselves(pin):
    panel = Panel(Pins(), print)
    panel.signal(Status.STARTING)
    until(lambda: all(any(change.state for change in pin(number).states) for number in (22, 23, 24)))
    panel.close()

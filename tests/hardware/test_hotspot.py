"""The keeper's decisions, against a stand-in for NetworkManager. bench/appliance runs it against the real one."""

import pytest

from assistant.runtime.hotspot import Hotspot
from hardware import hotspot
from hardware.hotspot import PROFILE, Keeper, Wifi


class Network:
    def __init__(self):
        self.devices, self.profile, self.phones, self.in_range = ["wlan0:wifi:disconnected:"], None, [], []

    @property
    def raised(self):
        return self.devices[0].endswith(PROFILE)

    def __call__(self, *command):
        match command[-4:] if "--get-values" in command else command[1:]:
            case (*_, "device"):
                return [*self.devices, "lo:loopback:connected (externally):lo"]
            case (*_, "NAME", "connection"):
                return ["home", PROFILE] if self.profile else ["home"]
            case (*_, "UUID,TYPE,NAME", "connection"):
                return ["1:802-11-wireless:home", f"2:802-11-wireless:{PROFILE}"]
            case (*_, "show", "1"):
                return ["Chez Zoé"]
            case (*_, "show", _):
                return [self.profile["ssid"], self.profile["wifi-sec.psk"]]
            case ("connection", "add", *words):
                self.profile = dict(zip(words[::2], words[1::2], strict=True))
            case ("connection", way, _):
                self.devices[0] = f"wlan0:wifi:connected:{PROFILE}" if way == "up" else "wlan0:wifi:disconnected:"
            case (*_, "station", "dump"):
                return self.phones
            case (*_, "scan", "ap-force"):
                return [f"\tSSID: {name}" for name in self.in_range]
        return []


@pytest.fixture
def network(monkeypatch):
    monkeypatch.setattr(hotspot, "_run", network := Network())
    return network


def wait(keeper, seconds):
    for _ in range(seconds // 5):
        keeper.look(5)


@pytest.mark.parametrize(
    "devices",
    [
        ["wlan0:wifi:connected:home"],
        ["wlan0:wifi:connecting (configuring):home"],
        ["wlan0:wifi:unmanaged:"],
        ["wlan0:wifi:disconnected:", "eth0:ethernet:connected:Wired"],
        ["eth0:ethernet:unavailable:"],
    ],
)
def test_it_never_takes_the_radio_from_a_connection(network, tmp_path, devices):
    network.devices = devices
    wait(Keeper(tmp_path / "wifi"), 600)
    assert not network.raised


def test_it_rises_away_from_home_stays_for_a_phone_and_goes_when_home_is_back(network, tmp_path):
    keeper = Keeper(notice := tmp_path / "wifi")
    wait(keeper, 30)
    assert not network.raised
    network.in_range = ["A neighbour"]
    wait(keeper, 600)
    assert hotspot.raised(notice) == Wifi(network.profile["ssid"], network.profile["wifi-sec.psk"])
    assert len(hotspot.raised(notice).password) == 12

    network.phones, network.in_range = ["Station 02:00:00:00:01:00"], ["Chez Zo\\xc3\\xa9"]
    wait(keeper, 600)
    assert network.raised
    network.phones = []
    wait(keeper, 130)
    assert (network.raised, hotspot.raised(notice)) == (False, None)


def test_a_password_that_network_manager_holds_back_is_never_given_as_empty(network, tmp_path):
    keeper, made = Keeper(notice := tmp_path / "wifi"), hotspot.own_wifi()
    network.profile["wifi-sec.psk"] = ""
    wait(keeper, 60)
    assert (network.raised, hotspot.raised(notice)) == (True, None)
    network.profile["wifi-sec.psk"] = made.password
    wait(keeper, 5)
    assert hotspot.raised(notice) == made


def test_its_channel_is_one_that_every_country_allows(network):
    hotspot.own_wifi()
    assert 1 <= int(network.profile["wifi.channel"]) <= 11


def test_the_code_to_join_by_escapes_what_it_must():
    assert Wifi("a;b", 'c:"d').qr == r"WIFI:T:WPA;S:a\;b;P:c\:\"d;;"


def test_how_to_join_is_said_once_and_waits_for_the_end_of_a_scene(sit):
    game, view = sit(), Hotspot(lambda: Wifi("Story Table 42", "123456789012"))

    def notices():
        before = game.app.replies
        game.app.pass_time(3)
        view.refresh(game.app)
        return game.app.latest.said if game.app.replies > before else ""

    game.say("Vera directs; start scene")
    assert notices() == ""
    game.say("end scene")
    assert "Story Table 42. Its password is 1 2 3 4, 5 6 7 8, 9 0 1 2." in notices()
    assert notices() == ""

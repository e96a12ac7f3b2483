"""The routes, by plain HTTP."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from unittest.mock import Mock

import ifaddr
import pytest

from assistant.web import addresses, staffs
from assistant.web.set_up_routes import LARGEST_UPLOAD
from tests.rig.muse import named, towards_the_end
from tests.rig.phones import Phone
from tests.rig.sound_card import until

CIRCLING = "Vera directs; start scene; end scene"


@pytest.fixture
def table(serve):
    return serve("Vera Otto Lola")


def spoken(table):
    return " ".join(f"{reply.heard} {reply.said}" for reply in table.replies)


def test_nothing_is_open_without_the_code_and_guessing_is_limited(table):
    stranger = Phone(table.url)
    for path in (
        "api/events",
        "api/options",
        "api/staffs",
        "api/strips",
        "api/library",
        "api/games/1",
        "api/checkup",
        "games/1",
        "print/characters",
    ):
        assert stranger.get(path).status_code == 401
    assert stranger.post("order", say="undo", tap="1").status_code == 401
    assert [stranger.post("join", code="é").status_code for _ in range(6)] == [400] * 5 + [429]
    assert stranger.post("join", code=table.code).status_code == 429


def test_other_sites_are_turned_away(table):
    phone = Phone(table.url, table.code)
    assert phone.get("api/options", headers={"Host": "elsewhere.example"}).status_code == 403
    for origin in ("http://elsewhere.example", "null", None):
        phone.session.headers["Origin"] = origin
        assert phone.post("order", say="Vera directs", tap="1").status_code == 403


def test_a_seat_survives_a_restart_and_is_handed_over_only_at_the_table(table, serve):
    old, new = Phone(table.url, table.code, "Vera"), Phone(table.url, table.code)
    assert "This phone is Vera's" in old.post("seat", name="Otto").text
    assert "hand over Vera's seat" in new.post("seat", name="Vera").text
    assert new.say("hand over Vera's seat")["status"] == "refused"
    assert new.pictures[-1]["mine"] is None
    table.say("hand over Vera's seat")
    until(lambda: (old.pictures[-1]["seat"], new.pictures[-1]["seat"]) == (None, "Vera"))
    restarted = serve()
    assert restarted.app.table.on_phones == frozenset(), "a phone that has not come back is not waited for"
    new.url = new.session.headers["Origin"] = restarted.url
    assert "This phone is Vera's" in new.post("seat", name="Otto").text
    assert restarted.app.table.on_phones == {"Vera"}


def test_a_tap_that_is_sent_twice_acts_once_and_simultaneous_locks_all_count(table):
    phones = [Phone(table.url, table.code, name) for name in ("Vera", "Otto", "Lola")]
    table.say("Vera directs; start scene")
    with ThreadPoolExecutor() as thumbs:
        list(thumbs.map(lambda _: phones[0].say("two more minutes", tap="same"), range(2)))
        assert table.state["clock"]["length"] == 720
        table.say("end scene")
        list(thumbs.map(Phone.say, phones, ["line one", "line five, asset", "line two"]))
    assert table.state["result"]["totals"] == {"Vera": 1, "Otto": 12, "Lola": 3}


def test_an_order_made_against_a_state_that_has_passed_does_nothing(table):
    vera = Phone(table.url, table.code, "Vera")
    table.say(CIRCLING)
    step = until(lambda: vera.pictures[-1]["mine"]["choosing"] and vera.pictures[-1]["stamps"]["step"])
    table.say("Otto wins; start scene; end scene")
    assert vera.order("Declare", step, note={"height": 9}) == {
        "status": "refused",
        "said": "The game had just moved on.",
    }
    assert table.state["locked"] == []


def test_no_lock_is_shown_to_another_seat_or_the_table_before_the_reveal(table):
    vera, otto, nobody = (Phone(table.url, table.code, name) for name in ("Vera", "Otto", None))
    table.say(CIRCLING)
    assert vera.say("above seven, experience")["status"] == "refused"
    assert vera.say("above seven, two sharps")["status"] == "done"
    for line in ("undo", "why", "repeat", "what do I have left"):
        table.type(line)
    vera.say("above seven, two sharps")
    table.say("pens down")
    until(lambda: otto.pictures[-1]["state"]["waiting"]["for"] == "declaration")
    for other in (otto, nobody):
        other.get("games/1")
        other.get("api/options")
        assert other.say("Vera, line one")["status"] == "refused"
        assert other.order("Withdraw")["status"] == "refused"
    seen = json.dumps([otto.received, nobody.received, spoken(table)])
    assert not re.search(r"above seven|two sharps|No experience|sixteen|eighteen|height\W+16", seen)
    otto.say("line one")
    table.say("Lola, line two")
    assert table.state["result"]["totals"] == {"Vera": 18, "Otto": 1, "Lola": 3}


def test_words_written_on_a_page_are_shown_and_not_spoken_over_the_story(table):
    vera, voice = Phone(table.url, table.code, "Vera"), Mock(live=False, fanfare=())
    voice.follow.return_value = ""
    table.say("Vera directs")
    table.app.sound_output = voice
    vera.order("TakeNote", text="the Swede has the key")
    assert ("the Swede has the key" in table.replies[-1].said, voice.say.call_count) == (True, 0)
    vera.order("StartScene")
    voice.say.assert_called_once_with(table.replies[-1].said)


def test_a_player_whose_phone_has_died_goes_on_by_voice(table):
    Phone(table.url, table.code, "Vera")
    table.say(f"{CIRCLING}; pens down; Vera, line five; Otto, line two; Lola, line one")
    assert table.state["result"]["totals"] == {"Vera": 9, "Otto": 3, "Lola": 1}


def test_nothing_sent_to_one_seat_through_a_whole_dealt_game_holds_anothers_card(serve):
    table = serve("Ana Ben Cleo", "muse")
    phones = {name: Phone(table.url, table.code, name) for name in ("Ana", "Ben", "Cleo")}
    ana, may_know = phones["Ana"], set()
    ana.say("deal the cards")
    script = ["Ana narrates", *["draw a card", "card on yes", "card on no"] * 2, "undo", "card on no", "jump in"]
    script += ["Cleo bids one", "no more bids", "start showdown", "what does Ben have"]
    while (state := json.loads(json.dumps(table.state)))["waiting"]["for"] != "nothing":
        until(lambda: all(phone.pictures[-1]["state"] == state for phone in phones.values()))
        may_know |= {card for picture in ana.pictures if picture["mine"] for card in picture["mine"]["hand"]}
        may_know |= set(re.findall(r'"([2-9TJQKA][CDHS])"', json.dumps(state["showdown"])))
        sent = "".join(ana.received) + spoken(table)
        for card in (card for name in ("Ben", "Cleo") for card in phones[name].pictures[-1]["mine"]["hand"]):
            assert card in may_know or (f'"{card}"' not in sent and named(card) not in sent)
        narrator = phones[state["narrator"] or "Ana"]
        line = script.pop(0) if script else towards_the_end(state)
        if line.startswith("card on"):
            assert ana.say(f"Ben bids {named('AS')}")["status"] == "refused"
            narrator.say(line.replace("card", named(narrator.pictures[-1]["mine"]["hand"][-1])))
        else:
            table.type(line)
    assert len(ana.pictures) > 20


def test_a_phone_with_no_seat_can_neither_probe_nor_play_a_secret_hand(serve):
    table = serve("Ana Ben", "muse")
    ana, nobody = Phone(table.url, table.code, "Ana"), Phone(table.url, table.code)
    ana.say("deal the cards")
    table.say("Ana narrates")
    hand = until(lambda: ana.pictures[-1]["mine"]["hand"])
    before, answers = table.state, set()
    for card in (hand[0], next(card for card in ("2C", "3C", "4C", "5C") if card not in hand)):
        fields = {"side": "yes", "card": card}
        answers.add(nobody.say(f"{named(card)} on yes")["said"])
        answers.add(nobody.order("PlayCard", **fields)["said"])
        answers.add(nobody.post("plan", do="PlayCard", fields=fields).json()["said"])
    assert answers == {"That is a player's secret. Take that seat, or say it at the table."}
    assert table.state == before
    assert {picture["mine"] for picture in nobody.pictures} == {None}
    assert not any(f'"{card}"' in text for card in hand for text in nobody.received)


def test_a_print_job_keeps_nobody_waiting_and_is_not_waited_for(table, monkeypatch):
    begun, stuck = Event(), Event()
    monkeypatch.setattr(staffs, "pictures", lambda sheet: (begun.set(), stuck.wait()))
    vera = Phone(table.url, table.code, "Vera")
    with ThreadPoolExecutor() as printer:
        printing = printer.submit(Phone(table.url, table.code).get, "print/characters")
        assert begun.wait(60)
        assert vera.say("Vera directs")["status"] == "done"
        assert vera.get("api/strips").json() == {"strips": []}
        table.close()
        assert printing.exception(60) or printing.result().status_code == 500
    stuck.set()


def test_printing_is_for_the_game_on_the_table_and_follows_its_house_rules(serve):
    table = serve("Ana Ben", "muse", toml="[muse]\nreserve = false")
    table.say("add a character: <Mara>")
    phone = Phone(table.url, table.code)
    paths = [each["path"] for each in phone.get("api/options").json()["printouts"]]
    assert paths == ["/print/sheets?game=muse", "/print/reference?game=muse"]
    sheets, reference = (phone.get(path.removeprefix("/")).text for path in paths)
    assert "&lt;Mara&gt;" in sheets
    assert "set aside in a Showdown are dead" in sheets
    assert re.search(r"A reserve in Showdowns</td><td>No<", reference)
    assert phone.get("print/blank").status_code == 404


@pytest.mark.parametrize(("address", "host"), [("::1", "[::1]"), ("localhost", "localhost")])
def test_a_table_is_served_by_ipv6_or_by_name(serve, address, host):
    if address == "::1" and not any("::1" in str(each.ip) for a in ifaddr.get_adapters() for each in a.ips):
        with pytest.raises(OSError, match="address"):
            addresses.listen(address, 0)
        return
    table = serve("Vera Otto", address=address)
    assert re.fullmatch(rf"http://{re.escape(host)}:\d+", table.url)
    assert Phone(table.url, table.code, "Vera").say("Vera directs")["status"] == "done"


@pytest.mark.parametrize(
    ("listening_on", "has", "told"),
    [
        ("0.0.0.0", ["169.254.3.4", "192.168.1.9", "fd00::9"], "192.168.1.9:80"),
        ("0.0.0.0", ["fd00::9"], "localhost:80"),
        ("::", ["fd00::9", "192.168.1.9"], "192.168.1.9:80"),
        ("::", ["fe80::1", "169.254.3.4", "fd00::9"], "[fd00::9]:80"),
    ],
)
def test_phones_are_told_an_address_that_they_can_reach(monkeypatch, listening_on, has, told):
    def adapter(name, ips):
        return ifaddr.Adapter(name, name, [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, 24, name) for ip in ips])

    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter("lo", ["127.0.0.1", "::1"]), adapter("wlan0", has)])
    assert addresses.for_phones(listening_on, 80) == told


def test_uploads_have_a_limit_and_their_names_stay_text(table, tmp_path):
    phone = Phone(table.url, table.code)

    def upload(name, data):
        return phone.session.post(f"{table.url}/api/songs", params={"name": name}, data=data)

    assert upload("../../<b>$(x)\n.ABC", b"X:1\nK:C\nCDEF|").json() == {"file": "<b>$(x).abc"}
    assert "not a song or a score" in upload("run.sh", b"x").text
    assert "The limit is 60 MB" in upload("big.mp3", iter([bytes(LARGEST_UPLOAD), b"x"])).text
    assert [path.name for path in (tmp_path / "songs").iterdir()] == ["<b>$(x).abc"]


def test_nonsense_is_refused(table):
    phone = Phone(table.url, table.code)
    for body in (b"", b"[1]", b"\xff", b'{"tap": 1}', b'{"tap": "1", "start": {"game": "x"}}', b"[" * 5000):
        assert phone.session.post(f"{table.url}/api/order", data=body).status_code == 400
    for players in (["A"], ["A", "a"], ["A", "\0"]):
        start = {"game": "muse", "players": players, "house_rules": {}}
        assert phone.post("order", tap=str(players), start=start).json()["status"] == "refused"
    for do, fields in (("PowerOff", {}), ("Direct", {"players": ["Nobody"]}), ("TakeNote", {"text": "x" * 1001})):
        assert phone.post("order", do=do, fields=fields).status_code == 400
    assert phone.post("sheet", file="../settings.toml").json()["said"] == "That file is no longer in the library."

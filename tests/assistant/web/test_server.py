import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from assistant.web.routes import LARGEST_UPLOAD
from tests.rig.live import Live
from tests.rig.muse import named, towards_the_end
from tests.rig.phones import Phone, invitation
from tests.rig.sound_card import until

NEW = ("--game", "macguffin", "--players", "Vera,Otto,Lola")


@pytest.fixture
def table(tmp_path):
    with Live(tmp_path, *NEW) as table:
        table.url, table.code = invitation(table)
        yield table


def circling(table):
    for line in ("Vera directs", "start scene", "end scene"):
        table.type(line)


def test_nothing_is_open_without_the_code_and_guessing_is_limited(table):
    stranger = Phone(table.url)
    for path in ("api/events", "api/options", "api/staffs", "games/1", "print/characters"):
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


def test_a_seat_survives_a_restart_and_is_handed_over_only_at_the_table(table, tmp_path):
    old, new = Phone(table.url, table.code, "Vera"), Phone(table.url, table.code)
    assert "This phone is Vera's" in old.post("seat", name="Otto").text
    assert "hand over Vera's seat" in new.post("seat", name="Vera").text
    assert new.say("hand over Vera's seat")["status"] == "refused"
    assert new.pictures[-1]["mine"] is None
    table.type("hand over Vera's seat")
    until(lambda: (old.pictures[-1]["seat"], new.pictures[-1]["seat"]) == (None, "Vera"))
    table.process.kill()
    table.process.wait()
    with Live(tmp_path) as restarted:
        new.url = new.session.headers["Origin"] = invitation(restarted)[0]
        assert "This phone is Vera's" in new.post("seat", name="Otto").text


def test_a_double_tap_acts_once_and_simultaneous_locks_all_count(table):
    phones = [Phone(table.url, table.code, name) for name in ("Vera", "Otto", "Lola")]
    table.type("Vera directs")
    table.type("start scene")
    with ThreadPoolExecutor() as thumbs:
        list(thumbs.map(lambda _: phones[0].say("two more minutes", tap="same"), range(2)))
        assert table.type("time left")["state"]["clock"]["length"] == 720
        table.type("end scene")
        list(thumbs.map(Phone.say, phones, ["line one", "line five, asset", "line two"]))
    assert table.type("why")["state"]["result"]["totals"] == {"Vera": 1, "Otto": 12, "Lola": 3}


def test_no_lock_is_shown_to_another_seat_or_the_table_before_the_reveal(table):
    vera, otto = (Phone(table.url, table.code, name) for name in ("Vera", "Otto"))
    circling(table)
    assert vera.say("above seven, experience")["status"] == "refused"
    assert vera.say("above seven, two sharps")["status"] == "done"
    for line in ("undo", "why", "repeat", "what do I have left"):
        table.type(line)
    vera.say("above seven, two sharps")
    until(lambda: otto.pictures[-1]["state"]["locked"] == ["Vera"])
    otto.get("games/1")
    otto.get("api/options")
    assert not re.search(
        "above seven|two sharps|No experience|sixteen|eighteen", json.dumps([otto.received, table.lines])
    )
    assert table.type("pens down")["said"] == "Sheets up. Vera, eighteen. Otto?"


def test_a_bare_note_stays_secret_until_the_voices_are_in_and_a_dead_phone_goes_on_by_voice(table):
    vera = Phone(table.url, table.code, "Vera")
    circling(table)
    for line in ("pens down", "line five", "line five", "line one"):
        table.type(line)
    vera.say("above seven")
    assert table.type("repeat")["state"]["waiting"] == {"for": "tiebreak", "from": ["Otto"]}
    assert "above seven" not in json.dumps(table.lines)
    assert "Vera, above seven. Vera wins" in table.type("line two")["said"]
    table.type("undo")
    table.type("Vera, line one")
    assert "Otto wins" in table.type("line two")["said"]


def test_nothing_sent_to_one_seat_through_a_whole_dealt_game_holds_anothers_card(tmp_path):
    with Live(tmp_path, "--game", "muse", "--players", "Ana,Ben,Cleo") as table:
        phones = {name: Phone(*invitation(table), name) for name in ("Ana", "Ben", "Cleo")}
        ana, may_know = phones["Ana"], set()
        ana.say("deal the cards")
        script = ["Ana narrates", *["draw a card", "card on yes", "card on no"] * 2, "undo", "card on no", "jump in"]
        script += ["bid", "no more bids", "start showdown", "what does Ben have"]
        while (state := table.type("what's the score")["state"])["waiting"]["for"] != "nothing":
            until(lambda: all(phone.pictures[-1]["state"] == state for phone in phones.values()))
            may_know |= {card for picture in ana.pictures if picture["mine"] for card in picture["mine"]["hand"]}
            may_know |= set(re.findall(r'"([2-9TJQKA][CDHS])"', json.dumps(state["showdown"])))
            for card in (card for name in ("Ben", "Cleo") for card in phones[name].pictures[-1]["mine"]["hand"]):
                ana.get("games/1")
                sent = "".join(ana.received) + json.dumps(table.lines)
                assert card in may_know or (f'"{card}"' not in sent and named(card) not in sent)
            narrator = phones[state["narrator"] or "Ana"]
            line = script.pop(0) if script else towards_the_end(state)
            if line.startswith("card on"):
                assert ana.say(f"Ben bids {named('AS')}")["said"] == "That's for Ben to do."
                narrator.say(line.replace("card", named(narrator.pictures[-1]["mine"]["hand"][-1])))
            else:
                table.type("Cleo bids one" if line == "bid" else line)
        assert len(ana.pictures) > 30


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

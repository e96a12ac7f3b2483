"""Who is at the table: late arrivals, stepping out, and secrets among phones and paper."""

from dataclasses import replace

import pytest

from assistant.games.commands import FromSeat, GiveSheet
from assistant.games.macguffin.commands import Declare, MendSheet, Withdraw
from assistant.games.macguffin.plays import Claim, Kind, Note
from assistant.sheets.mending import Mend, counted
from assistant.sheets.seen import Seen, Spot
from assistant.sheets.sheet import Sheet, Staff
from tests.rig.macguffin import REVEAL, known_sheet, play_to, totals


@pytest.fixture
def game(sit):
    """Vera has a phone and a known sheet. Otto plays from paper."""
    game = sit("Vera Otto")
    game.table.obey(GiveSheet("Vera", known_sheet(9)))
    game.table.on_phones = frozenset({"Vera"})
    game.say("Otto directs")
    return game


def tap(game, command, seat="Vera"):
    return game.table.obey(FromSeat(seat, command))


def refusal(game, command, seat="Vera"):
    return game.table.outcome(FromSeat(seat, command)).reason


def staff(game):
    return game.table.session.game.seat_view(game.table.session.state, "Vera")["staff"]


def spent(game):
    return [place for place, note in enumerate(staff(game)["notes"]) if note["spent"]]


def test_a_late_arrival_joins_the_next_scene_with_everyone(sit):
    game = play_to(sit("Mickey Vera Otto"), "1.5")
    game.asked("Felix is joining")
    game.say("yes")
    assert game.state["players"]["Felix"] == {"desire": 0, "liability": 1, "impaired": False}
    casts = {scene: "Felix" in play_to(game, scene).state["cast"] for scene in ("1.5", "2.2", "2.4")}
    assert casts == {"1.5": False, "2.2": False, "2.4": True}


def test_a_player_who_steps_out_misses_one_scene_and_their_place_passes_on(sit):
    game = play_to(sit(), "1.5")
    game.say("Vera steps out")
    assert game.state["cast"] == ["Mickey", "Otto"]
    game.say("Vera is back")
    assert game.state["cast"] == ["Mickey", "Vera"]
    play_to(game, "2.4").say("start scene; Lola steps out")
    assert game.state["cast"] == ["Mickey", "Vera", "Otto"]
    assert "Lola" in play_to(game, "3.2").state["cast"]


def test_a_tie_is_still_explained_when_one_of_those_in_it_has_gone(sit):
    game = sit("Vera Otto Lola")
    game.say(f"Vera directs; {REVEAL}; line one; line one; line one")
    game.asked("Lola is leaving")
    assert game.say("yes; why").startswith("Vera, a bare one. Otto, a bare one. By our ruling")


def test_a_new_name_holds_for_the_past_but_not_for_a_city(sit):
    game = sit("Paris Otto")
    game.say(f"we start in Paris; Otto directs; {REVEAL}; line five, liability on Otto; line one; call Paris Sam")
    assert (game.state["city"], game.state["result"]["totals"]) == ("Paris", {"Sam": 9, "Otto": 0})
    assert "once a locale" in game.say(f"{REVEAL}; line five, liability on Otto")


def test_a_paper_note_is_held_until_every_phone_has_chosen(game):
    game.say("start scene; end scene")
    assert game.say("pens down") == "Sheets up. Otto?"
    assert game.say("Otto, line four, asset") == "Otto is in. Waiting on Vera, by phone."
    assert (game.state["reveal"], game.state["locked"]) == (None, ["Otto"])
    tap(game, Declare(Note(9)))
    assert totals(game) == [9, 10]


@pytest.mark.parametrize("phone_first", [True, False])
def test_a_tie_shows_nothing_until_all_are_committed_and_calls_the_paper_player(game, phone_first):
    game.say("start scene; end scene")
    tap(game, Declare(Note(9)))
    game.say("pens down; line five")
    assert game.waiting == "tiebreak Vera Otto"
    if phone_first:
        assert tap(game, Declare(Note(4))) == "Vera is in. Otto?"
        said = game.say("line one")
    else:
        assert "line one" not in game.say("line one")
        said = tap(game, Declare(Note(4)))
    assert all(part in said for part in ("Vera, space two.", "Otto, line one.", "Vera wins"))


def test_a_lock_can_be_withdrawn_until_a_note_is_seen(sit):
    game = sit("Vera Otto Lola")
    game.say("Otto directs; start scene; end scene")
    tap(game, Declare(Note(9)))
    tap(game, Withdraw())
    assert game.state["locked"] == []
    tap(game, Declare(Note(1)))
    game.say("pens down; Otto, line two")
    assert "Too late" in refusal(game, Withdraw())
    assert "Too late" in refusal(game, Declare(Note(9)))


def test_a_declaration_for_another_is_theirs_or_refused(game):
    game.say("start scene; end scene; pens down")
    assert "own phone" in refusal(game, Declare(Note(1), "Vera"), seat="Otto")
    tap(game, Declare(Note(9)))
    tap(game, Declare(Note(3), "Otto"))
    assert totals(game) == [9, 3]


def test_the_very_note_and_marks_are_struck_and_never_spent_twice(game):
    second_mark = Claim(Kind.STACCATO, places=(1,))
    game.say("start scene; end scene")
    tap(game, Declare(Note(4, place=4), claims=(second_mark, Claim(Kind.LYRIC, which=1))))
    game.say("pens down; line one; start scene; end scene")
    assert spent(game) == [4]
    assert (staff(game)["marks"]["staccato"], staff(game)["lyrics"][0]["spent"]) == ([False, True], True)
    assert "That space two is spent" in refusal(game, Declare(Note(4, place=4)))
    assert refusal(game, Declare(Note(9), claims=(second_mark,))) == "That staccato is spent."


def test_marks_in_a_lock_cannot_also_be_burnt_aloud(game):
    game.say("start scene; end scene")
    tap(game, Declare(Note(9), claims=(Claim(Kind.SHARP, places=(0,)),)))
    assert "only one sharp" in game.refused("Vera burns a sharp")


def photographed():
    spots = tuple(Spot("notes", (50 * x, 0, 20, 20), note=(x, 1)) for x in range(1, 8))
    staffs = [Staff(n, (), seen=Seen(0, (), 800, 200, 150, spots)) for n in range(5)]
    return replace(counted(Sheet("Photo", (), (0, 1, 2, 3, 4)), staffs), from_picture=True)


def test_a_note_not_seen_in_a_picture_is_asked_about(game):
    game.table.obey(GiveSheet("Vera", photographed()))
    game.table.on_phones = frozenset()
    game.say(REVEAL)
    assert game.asked("Vera, above two, two sharps").endswith("Is it on the page?")
    assert game.say("yes").startswith("Vera, thirteen.")


def test_a_mend_keeps_the_spent_note_spent(game):
    game.table.obey(GiveSheet("Vera", photographed()))
    game.say("start scene; end scene")
    tap(game, Declare(Note(3, place=2)))
    game.say("pens down; line one")
    tap(game, MendSheet("Vera", 1, Mend("add", "notes", x=10, height=9)))
    assert spent(game) == [3]
    tap(game, MendSheet("Vera", 1, Mend("change", "notes", index=3, height=8)))
    assert spent(game) == [3]
    assert "Only Vera" in refusal(game, MendSheet("Vera", 1, Mend("remove", "notes", index=0)), seat="Otto")


def test_a_note_with_no_name_is_not_burnt_for_someone_who_is_choosing_on_a_phone(game):
    game.say(f"{REVEAL}; line two")
    assert game.asked("line five") == "Whose is that?"
    game.say("Otto")
    assert (game.waiting, spent(game)) == ("declaration Vera", [])
    game.say("Vera, line four")
    assert totals(game) == [7, 9]

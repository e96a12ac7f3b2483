"""The twelve worked examples of the rulings, played by typing."""

from tests.rig.macguffin import REVEAL, play_to, totals


def test_with_no_leader_nobody_has_the_desire_bump(sit):
    game = sit()
    game.say(f"Mickey directs; {REVEAL}; Mickey, space three, asset")
    assert "No Desire" in game.say("Vera, line four, locale, desire")
    game.say("Otto, line two; Lola, line two")
    assert totals(game) == [9, 8, 3, 3]
    assert game.each("desire") == [1, 0, 0, 0]
    assert game.waiting == "start"


def test_chord_and_cap(sit):
    game = play_to(sit(), "1.5", Vera=0)
    said = game.say(f"{REVEAL}; Mickey, space three, chord of three, four staccato, two sharps")
    assert "One staccato left out" in said
    game.say("Vera, line five, lyric, locale, one flat on Mickey")
    assert totals(game) == [12, 13]
    assert game.each("desire")[1] == 3


def test_tie_for_second(sit):
    game = play_to(sit(), "2.4", Lola=0)
    game.say(f"{REVEAL}; Mickey, line four, two flats on Vera, one flat on Otto")
    game.say("Vera, line five, three rests on Mickey; Otto, space four; Lola, space four")
    assert game.waiting == "tiebreak Vera Otto"
    game.say("Vera, space two; Otto, space three")
    assert totals(game) == [4, 7, 7, 8]
    assert game.each("desire")[3] == 3
    assert game.state["cast"] == ["Otto", "Lola"]


def test_tie_for_last(sit):
    game = play_to(sit(), "1.2", Mickey=0)
    game.say(f"{REVEAL}; space four; space three; space one; space one; line three; line three")
    assert game.waiting == "tiebreak Otto Lola"
    game.say("Otto, line two; Lola, line one")
    assert game.state["cast"] == ["Lola"]
    game.say("start scene; end scene")
    assert game.each("desire") == [1, 0, 0, 1]
    assert (game.state["scene"], game.state["director"]) == ("1.4", "Lola")


def test_liabilities_stack_and_grow_once(sit):
    game = play_to(sit(), "3.2", Mickey=0, Vera=5, Otto=0, Lola=5)
    game.say(f"set Mickey's liability to three; {REVEAL}; line five, asset; line three, liability on Mickey")
    game.say("line four, locale, liability on Mickey; line four")
    assert totals(game) == [6, 5, 8, 7]
    assert game.state["players"]["Mickey"] == {"desire": 0, "liability": 4, "impaired": True}
    assert game.each("desire")[2] == 2
    assert game.state["cast"] == ["Vera"]


def test_impairment_begins_at_four(sit):
    game = play_to(play_to(sit(), "3.3", Vera=8), "3.5", Mickey=9, Vera=3)
    game.say(f"set Mickey's liability to four; set Vera's liability to three; {REVEAL}")
    assert "impaired" in game.say("line five, asset, locale, liability on Vera")
    game.say("above one, asset, locale")
    assert totals(game) == [10, 11]
    assert game.state["players"]["Vera"] == {"desire": 8, "liability": 3, "impaired": False}


def test_negation(sit):
    game = play_to(sit(), "2.5", "Vera Otto Mickey Lola", Vera=9, Otto=0)
    game.say(f"set Vera's liability to two; {REVEAL}; space three, asset, desire")
    game.say("space four, locale, liability on Vera")
    assert game.waiting == "negation Vera"

    game.say("let it stand")
    assert totals(game) == [8, 9]
    assert (game.each("desire")[2], game.each("liability")[1]) == (5, 3)

    game.say("undo; Vera negates")
    assert totals(game) == [10, 9]
    assert game.state["players"]["Vera"] == {"desire": 14, "liability": 4, "impaired": True}


def test_negating_and_losing_costs_two_and_frees_the_invoker(sit):
    game = play_to(sit(), "4.2", Mickey=0, Vera=20, Otto=0)
    game.say(f"{REVEAL}; line three; line three, desire; line five, liability on Vera; line four; Vera negates")
    assert totals(game) == [5, 6, 9, 7]
    assert (game.each("desire")[2], game.each("liability")[1]) == (3, 3)
    assert game.state["cast"] == ["Mickey"]
    game.say(f"start scene; end scene; {REVEAL}")
    assert "Three off Vera" in game.say("Otto, line one, liability on Vera")


def test_toll(sit):
    game = play_to(sit(), "2.1", Otto=0)
    game.say("next stop Lisbon, staff two")
    assert game.waiting == "toll Otto Lola"
    game.say(f"Otto pays; Lola sits out; {REVEAL}; line four, locale; line two, asset; line five")
    assert totals(game) == [8, 6, 9]
    assert game.each("desire")[2] == 1
    assert game.state["cast"] == ["Mickey", "Otto", "Lola"]


def test_any_note_beats_an_empty_staff(sit):
    game = play_to(sit(), "3.3", Mickey=10, Vera=6, Otto=6, Lola=2)
    game.say("start scene; end scene")
    assert game.waiting == "tiebreak Vera Otto"
    game.say(f"line four; space two; {REVEAL}; Mickey, below two; Vera, no note, asset")
    assert totals(game) == [-1, None]
    assert game.each("desire")[0] == 12
    assert game.state["cast"] == ["Mickey", "Vera"]


def test_finale(sit):
    game = play_to(sit(), "4.5", Mickey=24, Vera=5, Otto=9, Lola=5)
    game.say("set Mickey's liability to three; start scene; Vera wins")
    assert "Otto and Lola, you're late" in game.say("next stop Cairo")
    game.say("space three; space two; space three; space one")
    assert game.state["director"] == "Otto"
    game.say("start showdown; end scene; pens down; space four, asset, desire, experience")
    game.say("line four, five staccati, experience, first here; line five, experience, four rests on Mickey")
    said = game.say("line three, liability on Mickey")
    assert totals(game) == [8, 16, 12, 5]
    assert game.each("desire") == [24, 26, 9, 5]
    assert game.state["ending"] == {"winner": "Vera", "damaged": "Mickey", "dead": ["Otto", "Lola"]}
    assert "Lola, five. Mickey, eight. Otto, twelve. Vera wins the Showdown on sixteen" in said
    assert "Vera: seven, plus three for experience, plus one for first here, plus five for staccato" in game.say("why")
    assert said.index("dead") < said.index("damaged") < said.index("has the MacGuffin")


def test_the_showdowns_winner_may_die(sit):
    game = play_to(sit(), "5", Mickey=26, Vera=15, Otto=8, Lola=2)
    game.say("next stop Cairo; line one; line two; line three; line four")
    game.say("start showdown; end scene; pens down; space two; space three; line three; line five, experience")
    assert game.state["result"]["winner"] == "Lola"
    assert game.waiting == "tiebreak Vera Lola"
    game.say("line two; line two; line three; no note")
    assert game.state["ending"] == {"winner": "Mickey", "damaged": "Vera", "dead": ["Otto", "Lola"]}
    assert game.table.session.game.soundtrack(game.table.session.state).player == "Mickey"

import pytest

from tests.rig.macguffin import REVEAL, play_to, totals


@pytest.fixture
def telling(sit):
    game = sit()
    game.say("Mickey directs; start scene")
    return game


@pytest.mark.parametrize("players", ["A B", "A B C", "A B C D E F"])
def test_a_whole_game_awards_sixty_four_desire(sit, players):
    names = dict(zip("ABCDEF", ("Ana", "Ben", "Cleo", "Dev", "Eve", "Finn"), strict=True))
    game = play_to(sit(" ".join(names[letter] for letter in players.split())), "5")
    while game.waiting != "nothing":
        kind, *called = game.waiting.split()
        game.say(f"{called[0]} wins" if kind in ("declaration", "tiebreak") else game.table.hints[0])
    assert sum(game.each("desire")) == 64
    assert len(game.state["ending"]["dead"]) == len(players.split()) - 2


def test_two_players_pay_no_toll_and_both_play_on(sit):
    game = play_to(sit("Ana Ben"), "2.1")
    game.say("next stop Paris, the second open staff")
    assert game.waiting == "start"
    assert game.table.session.state.scene.staff == 3
    assert play_to(game, "2.2").state["cast"] == ["Ana", "Ben"]


def test_the_introduction_gives_question_cast_director_and_stake(sit):
    said = sit().say("we start in Chicago; Vera directs; start scene")
    assert said == (
        "Scene one-one, Chicago. What is the MacGuffin, and why do you want it? Everyone. Vera directs. One Desire."
    )


def test_a_burn_aloud_asks_who_and_adds_to_the_declaration(telling):
    assert telling.asked("burn staccato") == "Who burns?"
    telling.say("Vera; Vera burns two sharps; end scene; pens down")
    assert "Vera, twelve" in telling.say("Vera, line five")


def test_a_drop_with_no_target_asks_for_one(telling):
    assert telling.asked("Vera burns two flats") == "Two flats on whom?"
    assert telling.say("Otto") == "Vera burns two flats on Otto."


def test_split_drops_fill_one_cap_in_the_order_spoken(telling):
    telling.say("end scene; pens down; line five, two flats on Otto, two flats on Vera; line one; line two; line one")
    assert totals(telling) == [9, 0, 1, 1]


def test_declaring_again_replaces_the_declaration(telling):
    telling.say("end scene; pens down; line five, asset; Mickey, line one; line two; line three; line four")
    assert totals(telling) == [1, 3, 5, 7]


def test_an_amendment_that_changes_a_placing_takes_back_what_followed(telling):
    telling.say("end scene; pens down; line four, asset; line five; line one; line one")
    assert "take back" in telling.say("strike Mickey's asset")
    assert telling.each("desire") == [0, 1, 0, 0]
    assert telling.state["director"] == "Vera"
    assert "still wins" in telling.say("Otto burns a sharp")
    assert totals(telling) == [7, 9, 2, 1]


def test_a_verdict_asks_only_what_the_next_scene_needs(telling):
    telling.say("Vera wins; start scene")
    assert telling.say("Otto wins") == "Who came last?"
    telling.say("Mickey")
    assert telling.state["cast"] == ["Mickey"]


@pytest.mark.parametrize(("rule", "second_counts"), [("target", True), ("attacker", False)])
def test_house_rule_for_once_a_locale(sit, rule, second_counts):
    game = sit(toml=f'[macguffin]\nliability_once_per = "{rule}"')
    game.say(f"Vera directs; {REVEAL}; line five, liability on Vera; line one; line two; line three; {REVEAL}")
    assert "once a locale" in game.say("Mickey, line five, liability on Vera")
    assert ("off Otto" in game.say("Mickey, line five, liability on Otto")) == second_counts


def test_house_rule_for_no_lyrics(sit):
    said = sit(toml="[macguffin]\nlyrics = false").say(f"Vera directs; {REVEAL}; line one, lyric")
    assert said.startswith("Mickey, one. No lyrics")


def test_start_showdown_ends_a_scene_or_offers_to_skip(telling):
    telling.say("start showdown")
    assert telling.waiting == "circling"
    telling.say("Vera wins")
    assert "Skip" in telling.asked("start showdown")
    telling.say("yes; line one; line two; line three; line four; start showdown")
    assert telling.state["clock"]["length"] == 900
    telling.asked("start showdown")


def test_a_leavers_place_goes_to_the_next_in_rank(sit):
    game = play_to(sit(), "1.5")
    game.asked("Vera is leaving")
    game.say("yes")
    assert game.state["cast"] == ["Mickey", "Otto"]


def test_any_city_may_be_typed_and_an_unheard_one_blocks_nothing(sit):
    game = play_to(sit(), "2.1")
    assert game.say("next stop São Tomé, staff two").startswith("São Tomé, staff two.")
    assert game.say("undo; next stop parts unknown, staff two").startswith("Parts unknown")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("pens down", "Nobody is circling"),
        ("Vera, line five", "No notes now"),
        ("Vera negates", "nothing to negate"),
        ("Otto pays", "No toll"),
        ("Vera burns a flat on Vera", "on yourself"),
        ("Vera burns experience", "before the Showdown"),
        ("strike Otto's asset", "claimed no asset"),
    ],
)
def test_a_refusal_gives_its_reason(telling, line, reason):
    assert reason in telling.refused(line)


def test_why_gives_the_arithmetic_and_the_ruling(telling):
    telling.say("end scene; pens down; line four, asset; line five, two flats on Mickey; no note; line one")
    why = telling.say("why")
    assert "Mickey: seven, plus three for asset, minus two for Vera's flats, makes eight." in why
    assert "any note beats none" in why


def test_desire_is_given_and_taken_but_never_below_nothing(sit):
    game = sit()
    game.say("Vera directs; set Otto's desire to two")
    assert game.say("give Otto three desire") == "Otto's Desire is five."
    assert game.say("Otto loses one desire") == "Otto's Desire is four."
    assert "hasn't that much" in game.refused("Otto loses five desire")


def test_a_volunteer_to_direct_is_asked_their_name(sit):
    game = sit()
    assert game.asked("I'll direct") == "Who's that?"
    game.say("Lola")
    assert game.say("who is the director") == "Lola directs."


def test_corrections_add_up_without_piling_up(sit):
    game = sit("Vera Otto")
    game.say("set Otto's desire to six; set Otto's desire to two; set Otto's desire to five")
    assert game.each("desire") == [0, 5]
    assert game.table.session.state.corrections == (("Otto", "desire", 5),)

import pytest

from assistant.language.heard import Heard, Named


def test_a_game_is_set_up_by_talking(sit):
    game = sit(None)
    assert game.greeting == "What shall we play? Say let's play MacGuffin, or let's play Muse."
    game.say("let's play MacGuffin; Mickey, Vera and Otto; change Vera to Sarah; add a stranger; remove Otto; yes")
    assert list(game.state["players"]) == ["Mickey", "Sarah", "Duchess"]
    assert game.waiting == "director"


def test_any_name_may_be_typed(sit):
    game = sit(None)
    game.say("MacGuffin; Xiomara, Jean-Luc and Zoë; that's everyone; zoe directs")
    assert game.state["director"] == "Zoë"


def test_one_player_is_too_few_and_seven_too_many(sit):
    game = sit(None)
    game.say("MacGuffin; Vera")
    assert "Who else?" in game.refused("that's everyone")
    assert "only six seats" in game.refused("Ana, Ben, Sam, Kate, Nick and Nora")


def test_a_name_that_cannot_be_heard_gets_a_call_name(sit):
    game = sit("Vera Xqz Undo", sound=lambda word: None if word == "xqz" else word)
    assert "Xqz, your call-name is Duchess. Undo, your call-name is Captain." in game.greeting
    assert game.say("Duchess directs").startswith("Xqz directs.")


@pytest.fixture
def lobby(sit):
    game = sit(None)
    game.say("MacGuffin")
    return game


def seated(game):
    return "|".join(game.state["players"])


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Priya, Tom and Zoë", "Priya|Tom|Zoë"),
        ("priya, tom & zoë", "Priya|Tom|Zoë"),
        ("Ana Ben Cleo", "Ana|Ben|Cleo"),
        ("Mary Ann, Jean-Luc, O'Neill", "Mary Ann|Jean-Luc|O'Neill"),
        ("Hope, Buddy and Will", "Hope|Buddy|Will"),
        ("Player 1, Player 2", "Player 1|Player 2"),
        ("李明, Σοφία", "李明|Σοφία"),
        ("I'm Oluwaseun and this is Tadhg", "Oluwaseun|Tadhg"),
        ("we've got Raj and Mei tonight", "Raj|Mei"),
        ("S-I-O-B-H-A-N", "Siobhan"),
        ("Neev, spelled N I A M H, and Tom", "Niamh|Tom"),
    ],
)
def test_names_are_read_as_people_give_them(lobby, line, names):
    lobby.say(line)
    assert seated(lobby) == names


@pytest.mark.parametrize(
    "line",
    [
        "Undo",
        "Redo",
        "What's the score",
        "hang on",
        "Pens down",
        "we haven't got any sheet music",
        "Tom's weakness is gin",
    ],
)
def test_what_is_no_name_seats_nobody(lobby, line):
    lobby.type(line)
    assert seated(lobby) == ""


@pytest.mark.parametrize(
    ("mending", "names"),
    [
        ("it's Pria, not Priya", "Pria|Tom"),
        ("not Tom, Tim", "Priya|Tim"),
        ("no, I said Tim", "Priya|Tim"),
        ("it's spelled T H O M", "Priya|Thom"),
        ("P-R-E-E-Y-A", "Preeya|Tom"),
        ("Priya and Dom", "Priya|Dom"),
        ("you forgot Xiomara", "Priya|Tom|Xiomara"),
        ("take Tom off the list", "Priya"),
        ("undo", ""),
    ],
)
def test_one_correction_mends_the_list(lobby, mending, names):
    lobby.say(f"Priya and Tom; {mending}")
    assert seated(lobby) == names


def test_names_are_taken_one_at_a_time_and_spelled_when_wrong(lobby):
    lobby.say("Ana and Ben; one at a time")
    assert lobby.say("Shavon") == "Shavon. Who's next, or is that everyone?"
    assert lobby.say("no") == "Spell it for me."
    lobby.say("S I O B H A N; Ben; all set")
    assert (seated(lobby), lobby.waiting) == ("Siobhan|Ben", "director")


def hear(lobby, text, *guesses):
    """Each guess is some words, with the names in capitals, and how far it is behind."""
    named = tuple(
        Named(tuple(w.lower() for w in words.split() if w.istitle()), tuple(filter(str.islower, words.split())), behind)
        for words, behind in guesses
    )
    return lobby.app.dialogue.hear(Heard(text, None, woken=False, transcribed=True, named=named))


def test_a_title_that_only_a_later_transcript_has_chooses_the_game(sit):
    game, others = sit(None), ("we want to try muse tonight",)
    game.app.dialogue.hear(Heard("we want to try news tonight.", None, transcribed=True, alternatives=others))
    assert game.state["game"] == "muse"


def test_a_list_with_three_names_in_doubt_is_taken_one_at_a_time(lobby):
    guesses = ("Darius Marisol Rowan and Tom", 0), ("Marius Maribel Roland and Tom", 0.1)
    said = hear(lobby, "Various, Mary, Rome and Tom.", *guesses).said
    assert said == "Let's take the names one at a time. Who's first?"


@pytest.mark.parametrize(
    ("text", "guesses", "names"),
    [
        ("Death, Kenji and Paul.", [("Beth Kenji and Paul", 0)], "Beth|Kenji|Paul"),
        ("Sam and Tamson.", [("Sam and Jameson", 0), ("Sam and Tamsin", 0.5)], "Sam|Tamsin"),
        ("Use a fan fill it", [("Yusuf and Philip", 0)], "Yusuf|Philip"),
        ("Tom, Kenji and Jo.", [("Tom Ken Jay and Joe", 0), ("Tom Kenji and Joe", 1)], "Tom|Kenji|Joe"),
        ("Pass the chips.", [("Hans James", 0)], ""),
        ("I need a pencil.", [("i need a Spencer", 0)], ""),
    ],
)
def test_the_search_among_names_and_the_transcript_settle_a_list(lobby, text, guesses, names):
    hear(lobby, text, *guesses)
    assert seated(lobby) == names


def test_a_spoken_correction_never_gives_back_the_name_that_was_wrong(lobby):
    lobby.say("Aaron and Tom")
    hear(lobby, "Change Aaron to Aaron.", ("change Aaron to Aaron", 0), ("change Aaron to Erin", 1))
    assert seated(lobby) == "Erin|Tom"
    hear(lobby, "Is spelled T, h o m.")
    assert seated(lobby) == "Erin|Thom"

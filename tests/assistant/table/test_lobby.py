import pytest

from assistant.language.heard import Heard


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


def test_a_list_whose_transcripts_disagree_is_taken_one_at_a_time(lobby):
    others = ("Keeva, Ifan, Orla and Tom.", "Kiefer, Evander, Ola and Tom.")
    heard = Heard("Quiver, Zephyrine, Aula and Tom.", None, woken=False, transcribed=True, alternatives=others)
    assert lobby.app.dialogue.hear(heard).said == "Let's take the names one at a time. Who's first?"


def test_transcripts_and_the_recogniser_vote_on_each_name(lobby):
    def hear(*texts, rival):
        heard = Heard(
            texts[0], None, False, transcribed=True, alternatives=texts[1:], rivals=(lobby.table.read(rival),)
        )
        lobby.app.dialogue.hear(heard)
        return seated(lobby)

    assert (
        hear("Death, Kenji and Paul.", "Beth, Kenji and Paul.", "Beth, Kenji Ann Paul.", rival="Beth, Ken, Paul")
        == "Beth|Kenji|Paul"
    )
    assert hear("Change pole to soul.", "Change Paul to Sam.", rival="change Paul to Sam") == "Beth|Kenji|Sam"
    assert hear("Frank and Glory.", "Frank and Glory", rival="Frank, Gloria") == "Beth|Kenji|Sam|Frank|Gloria"

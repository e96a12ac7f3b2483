"""Synthetic players, the real recogniser, and the real process."""

import soundfile

from assistant.games.shelf import GAMES
from assistant.table.grammar import game_language
from audio import tunes
from audio.files import SoundStream
from audio.pcm import HEAR_RATE, PLAY_RATE, resample
from bench import voices
from tests.rig import json_lines, maestro
from tests.rig.ears import likeness
from tests.rig.speaker import Speakers

PLAYERS = ["Mickey", "Vera", "Otto"]
DECLARATIONS = {
    "Mickey": "Mickey, line four, one sharp",
    "Vera": "Vera, line five, locale, two flats on Otto",
    "Otto": "Otto, space two, two staccato",
}
BARE_NOTES = {"Mickey": "Mickey, line three", "Vera": "Vera, line five", "Otto": "Otto, line one"}


def test_a_whole_game_of_macguffin(tmp_path):
    (tmp_path / "songs").mkdir()
    songs = {name: tunes.blues(name) for name in PLAYERS}
    for name, ending in zip(PLAYERS, ("ogg", "mp3", "flac"), strict=True):
        soundfile.write(tmp_path / f"songs/{name}.{ending}", resample(songs[name], PLAY_RATE, 22_050), 22_050)
    read = game_language(GAMES["macguffin"], PLAYERS, "Maestro", {})[0].read
    seats = ("--game", "macguffin", "--players", ",".join(PLAYERS))
    table = Speakers(read, *seats, "--data", tmp_path, "--output", tmp_path / "evening.wav")

    table.say("Vera directs")
    table.say("Start scene")
    assert table.narrate("The old maestro had a score to settle, and the showdown would start at dawn.") == []
    assert table.say("Burn staccato", asks=True)["said"] == "Who burns?"
    table.say("Otto")
    cities = iter(["Lisbon, staff two", "Havana, staff four", "Istanbul, staff five", "Shanghai"])
    while (waiting := table.state["waiting"])["for"] != "nothing":
        called = next(iter(waiting["from"]), "")
        match waiting["for"]:
            case "start":
                table.say("Maestro, start showdown" if table.state["scene"] == "5" else "Maestro, start scene")
            case "narration":
                table.say("Maestro, end scene")
            case "circling":
                table.say("Pens down")
            case "declaration":
                present = "Otto" in table.state["cast"]
                table.say(DECLARATIONS[called] if present else DECLARATIONS[called].partition(", two flats")[0])
            case "destination":
                table.say(f"Maestro, next stop {next(cities)}")
            case "toll":
                table.say(f"{called} pays")
            case _:
                table.say(BARE_NOTES[called])
    table.leave()

    assert table.state["ending"] == {"winner": "Vera", "damaged": "Otto", "dead": ["Mickey"]}
    assert [player["desire"] for player in table.state["players"].values()] == [1, 60, 3]
    with soundfile.SoundFile(tmp_path / "evening.wav") as app:
        app.seek(-60 * PLAY_RATE, soundfile.SEEK_END)
        finale = resample(app.read(dtype="float32"), PLAY_RATE, HEAR_RATE)[-15 * HEAR_RATE :]
    found = {
        name: likeness(resample(song, PLAY_RATE, HEAR_RATE), finale[: 3 * HEAR_RATE]) for name, song in songs.items()
    }
    assert found["Vera"] > 0.9 > max(found["Mickey"], found["Otto"])


def test_a_game_is_set_up_by_voice_alone(tmp_path):
    (tmp_path / "songs").mkdir()
    soundfile.write(tmp_path / "songs/03 Harlem Nights (live).wav", tunes.blues("a")[:PLAY_RATE], PLAY_RATE)
    table = Speakers(None, "--data", tmp_path)
    for line, reply in [
        ("Let's play MacGuffin.", "Who's playing?"),
        ("Frank, Gloria and Walter.", "Frank, Gloria and Walter. Is that everyone?"),
        ("That's everyone.", "MacGuffin, with Frank, Gloria and Walter."),
        ("Maestro, Gloria's song is Harlem Nights.", "Gloria's song is Harlem Nights."),
    ]:
        assert reply in table.narrate(line)[-1]["said"]
        table.let_it_speak()
    table.leave()


def test_the_demo_plays_to_an_ending_and_leaves_a_recording(tmp_path):
    run = maestro("demo", "--json", cwd=tmp_path)
    assert json_lines(run)[-1]["state"]["ending"]["winner"]
    assert "is typed" not in run.stderr
    assert len(SoundStream(tmp_path / "maestro-demo.wav", 100).read(10**6)) > 100 * 100


def test_with_no_vosk_model_one_line_says_how_to_add_it_and_pocketsphinx_listens(tmp_path):
    soundfile.write(tmp_path / "a.wav", voices.speak("rms", "Maestro, start showdown."), HEAR_RATE)
    arguments = ("hear", "--game", "macguffin", "--players", "Vera,Otto", tmp_path / "a.wav")
    run = maestro(*arguments, env={"MAESTRO_VOSK_MODEL": None})
    assert [line["command"] for line in json_lines(run)] == [{"do": "StartShowdown"}]
    (advice,) = run.stderr.splitlines()
    assert "To add it" in advice


def test_a_whole_game_of_muse(tmp_path):
    players = ["Ana", "Ben", "Cleo"]
    read = game_language(GAMES["muse"], players, "Maestro", {})[0].read
    table = Speakers(read, "--game", "muse", "--players", ",".join(players), "--data", tmp_path, one_more_in=5)
    app = """
        Maestro, Ana narrates; Maestro, draw a card; Maestro, card on yes; Maestro, card on no; Maestro, card on yes
        Maestro, jump in; Ben bids one; No more bids; Maestro, card on no; Maestro, start showdown
        Yes shows the six of spades; No shows the queen of clubs; Ana turns the tide for yes with the king of hearts
        No takers; Maestro, bring on the climax
        Maestro, token on yes; Maestro, token on no; Maestro, end turn; Maestro, token on yes; Maestro, token on no
        Maestro, crisis showdown; Yes shows the ten of diamonds; No shows the four of hearts
        Ben plays a pair of sevens; No takers
    """
    for line in app.strip().replace("\n", ";").split(";"):
        table.say(line.strip())
    table.leave()
    assert table.state["waiting"]["for"] == "nothing"
    assert table.state["result"] == {"side": "no", "winner": "Ana", "draws": {}}

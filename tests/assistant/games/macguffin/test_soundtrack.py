"""How each part of a game feels."""

from assistant.games.soundtrack import Sting
from tests.rig.macguffin import play_to


def test_the_moods_the_stakes_and_the_stings_of_a_whole_game(sit):
    game, heard, stings = sit(), {}, set()
    for scene in ("1.1", "1.3", "1.5", "2.1", "3.2", "4.4", "4.5", "5"):
        play_to(game, scene)
        while game.state["waiting"]["for"] != "narration":
            game.say(
                f"{game.waiting.split()[1]}, line {len(game.waiting.split())}"
                if "bid" in game.waiting
                else game.table.hints[0]
            )
        heard[scene] = game.state["music"]
        stings |= {sting for sting, _ in game.table.session.game.soundtrack(game.table.session.state).moments}
    moods = [music["mood"] for music in heard.values()]
    assert moods == ["mystery", "interlude", "duel", "travel", "flashback", "tense", "duel", "showdown"]
    stakes = [heard[scene]["intensity"] for scene in ("1.3", "1.1", "1.5", "4.4", "4.5", "5")]
    assert stakes == sorted(set(stakes))
    assert Sting.CITY in stings


def test_a_duel_has_a_rival_and_its_reveal_has_a_mood_of_its_own(sit):
    game = play_to(sit(), "1.5")
    game.say("start scene")
    music = game.table.selection.music
    assert {music.player, music.rival} == set(game.state["cast"])
    game.say("end scene")
    assert game.state["music"]["mood"] == "reveal"

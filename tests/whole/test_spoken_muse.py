"""Three newcomers play Muse by sound, from an empty sheet to the Epilogue, in their own words."""

import re

from audio.pcm import HEAR_RATE, silence
from bench import voices
from tests.rig.speaker import Speakers

_TRIES = 3

# What is said, and a pattern that the reply must have. A line with no reply is the table's own talk.
# Processors round the transcriber's sums differently, so no reply needs a word that was not checked in a read-back.
EVENING = """
Maestro, we've never played this before. | Have you got a deck
Yes. | play light
Sure, let's do that. | What kind of story
Maestro, a ghost story by the sea. | warm-up
Maestro, we're done warming up. | Brainstorm
What if there's a bell under the water, and it rings at night?
Maestro, a drowned church. | church
Maestro, next. | first character
Alice, the lighthouse keeper. | Alice, the lighthouse keeper
Maestro, an old sailor called Tom. | sailor called Tom
Give us an idea. | use that
Use that. | scenes
Maestro, use our idea about the church. | church
Maestro, a kitchen full of candles. | candles
Next. | Alice
Maestro, she wants to leave the island. | leave the island
Maestro, to find his lost brother. | brother
Maestro, skip that. | ^And each needs a bond
Maestro, Alice owes Tom her life. | her life
Maestro, next. | threat
Maestro, a great storm is coming. | storm
No. | Crisis
Maestro, will Alice leave the island? | Crisis: Will Alice leave
Maestro, will Tom find the bell? | Subplot: Will Tom find
Yes. | chaos
Yes. | narrates
The lamp had burned all night, and Alice had not slept. She took the stairs two at a time.
Maestro, check off the storm. | storm
Maestro, start showdown. | Will Tom find
Maestro, Ben wins for yes. | Tom will find
Maestro, the answer is he finds it ringing under the church. | church
Maestro, where were we? | Still open
Maestro, crisis showdown. | Will Alice leave
Maestro, Cleo wins for no with Ana. | Cleo, tell the Epilogue
Maestro, the epilogue is she stays, and keeps the light for him. | Ana
Maestro, the epilogue is the bell is quiet at last. | The end
"""


def story(table):
    return {**table.state, "clock": None, "music": None}


def tell(table, line, wanted):
    """A question is answered, a mishearing undone and the line said again by a neighbour. Each is counted."""
    table.tries.lines += 1
    for attempt in range(_TRIES):
        before, voice = story(table), voices.FLITE[(table.tries.lines + attempt) % 3]
        words = line if not attempt or line.startswith("Maestro") else f"Maestro, {line}"
        said = answered(table, words, voice)
        if said and table.lines[-1]["status"] == "asked":
            table.tries.once_more(line)
            said = answered(table, "Yes.", voice)
        if re.search(wanted, said, re.IGNORECASE) and table.lines[-1]["status"] == "done":
            return
        table.tries.once_more(line)
        if story(table) != before:
            answered(table, "Maestro, undo.", voice)
        if story(table) != before:
            table.tries.once_more("undo")
            answered(table, "Maestro, undo.", voices.FLITE[(table.tries.lines + attempt + 1) % 3])
        assert story(table) == before, f"a mishearing of {line!r} was not undone"
    raise AssertionError(f"{line!r} was not understood in {_TRIES} tries")


def answered(table, words, voice):
    already = len(table.lines)
    if not table.narrate(words, voice):
        table.play(silence(2 * HEAR_RATE))  # a dictation is given time to go on
    replies = [reply for reply in table.lines[already:] if reply["heard"] is not None]
    print(voice, words, [(reply["heard"], reply["status"], reply["said"]) for reply in replies])
    if replies:
        table.let_it_speak()
    return replies[-1]["said"] if replies else ""


def test_from_an_empty_sheet_to_the_epilogue(tmp_path):
    table = Speakers(None, "--game", "muse", "--players", "Ana,Ben,Cleo", "--data", tmp_path, limit=1500, one_more_in=4)
    for row in EVENING.strip().splitlines():
        line, _, wanted = row.partition(" | ")
        if wanted:
            tell(table, line, wanted)
        else:
            assert table.narrate(line) == []
    table.leave()

    kinds = [line["kind"] for line in table.state["story"]]
    assert [kinds.count(kind) for kind in ("seed", "character", "scene", "goal", "threat")] == [1, 3, 2, 2, 1]
    assert [(each["side"], each["winner"]) for each in table.state["answered"]] == [("yes", "Ben"), ("no", "Cleo")]
    assert [part["player"] for part in table.state["epilogue"]] == ["Cleo", "Ana"]
    assert table.state["ended"]

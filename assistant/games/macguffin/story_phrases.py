"""What a table says to keep its story, make its characters, and change who and what it plays with."""

from functools import partial

from assistant.games import story
from assistant.games.macguffin import commands as c
from assistant.games.macguffin.vocabulary import MACGUFFIN
from assistant.games.story import GiveAnswer
from assistant.language.phrase import Phrase

_RARE = 0.1

PHRASES = (
    Phrase(
        partial(GiveAnswer, question="1.1"),
        f"the {MACGUFFIN} (is|are) {{dictated:text}}",
        example="the MacGuffin is a music box",
        does="Keeps what it is. Later scenes are introduced with it.",
    ),
    Phrase(
        partial(GiveAnswer, question="1.4"),
        "(it's|it is) called {dictated:text}",
        "its name is {dictated:text}",
        example="it's called the Nightingale",
        does="Keeps its name.",
        odds=_RARE,
    ),
    Phrase(
        GiveAnswer,
        "the answer (to|for) [scene] {scene:question} (is|was) {dictated:text}",
        example="the answer to scene two two is the Swede",
        does="Fills in or mends any scene's answer.",
        odds=_RARE,
    ),
    *story.PHRASES,
    Phrase(
        partial(c.TakeDown, "answer"),
        "write (that|this) down",
        "(take|write) [down] (an|the) answer|(i|we) have (an|the) answer",
        example="write that down",
        does="Listens for the answer to the latest scene.",
        odds=0.3,
    ),
    Phrase(
        partial(c.TakeDown, "note"),
        "(take|make) a note",
        example="take a note",
        does="Listens for a note.",
        odds=0.3,
    ),
    Phrase(
        c.Describe,
        "({owner:player}|my) {trait} is {dictated:text}",
        example="Vera's asset is lips of fire",
        does="Writes on a character; also a liability, motivation or description.",
    ),
    Phrase(
        partial(c.Describe, trait="motivation"),
        "({player} wants|i want) it because {dictated:text}",
        example="Otto wants it because it was his mother's",
        does="Keeps a motivation.",
        odds=_RARE,
    ),
    Phrase(
        c.MakeCharacters,
        "[help us] (make|create) [our] characters",
        "ask [us] for [our] motivations",
        example="help us make characters",
        does="Goes round the table for names, descriptions, assets and liabilities, and later for motivations.",
        odds=0.3,
    ),
    Phrase(
        c.LeaveBlank,
        "skip [it|that|me]",
        "leave (it|that) blank|keep (it|my name)",
        example="skip",
        does="Passes over one of those questions.",
        odds=0.3,
    ),
    Phrase(
        partial(c.MakeCharacters, on=False),
        "stop making characters",
        "that's enough [for now]|skip the rest",
        example="stop making characters",
        does="Passes over all of them.",
        odds=_RARE,
    ),
    Phrase(
        c.DealSheets,
        "(deal|give) us (sheets|characters|ready made characters)",
        "we (have no|don't have [any]) (sheets|sheet music)",
        example="deal us sheets",
        does="Gives a ready-made character to everyone whose sheet is not known.",
        odds=_RARE,
    ),
    Phrase(
        lambda a, b, x, y, z, player=None: c.ChooseStaffs((a, b, x, y, z), player),
        "use staffs {printed:a} {printed:b} {printed:x} {printed:y} [and] {printed:z} [for {player}]",
        example="use staffs one, three, five, seven and eight for Vera",
        does="Chooses a known sheet's five staffs.",
        odds=0.05,
    ),
    Phrase(
        partial(c.Step, True),
        "{player} (steps|is stepping|stepped) out [for (a|this) scene]",
        "(play [this scene] without|go on without) {player}|i'm stepping out",
        example="Otto steps out",
        does="Plays this scene, or the next, without him.",
        odds=0.3,
    ),
    Phrase(
        partial(c.Step, False),
        "{player} (is back|came back|rejoins)",
        "{owner:player} back|i'm back",
        example="Otto is back",
        does="Brings him back sooner.",
        odds=0.3,
    ),
    Phrase(
        c.SetGenre,
        "(make it|switch to|tell it as) [a] {genre}",
        example="make it a western",
        does="Changes the telling; also noir, fantasy, space or historical.",
        odds=_RARE,
    ),
    Phrase(
        partial(c.SetLyrics, False),
        "turn (lyrics off|off [the] lyrics)",
        "play without lyrics",
        example="turn lyrics off",
        does="Bars the lyric's bump.",
        odds=0.05,
    ),
    Phrase(
        partial(c.SetLyrics, True),
        "turn (lyrics on|on [the] lyrics)",
        "play with lyrics",
        example="turn lyrics on",
        does="Allows it again.",
        odds=0.05,
    ),
)

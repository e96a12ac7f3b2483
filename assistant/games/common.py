"""Everything that can be said at any table."""

from functools import partial
from pathlib import Path

from assistant.games import commands as c
from assistant.games import music_phrases, players
from assistant.language.compound import Instead
from assistant.language.phrase import Phrase, Slot, Typed
from assistant.language.words import numbers

WORDINGS = Path(__file__).with_name("wordings")

SLOTS: dict[str, Slot] = {
    "minutes": numbers(1, 20) | {"thirty": 30},
    "digit": numbers(1, 8),
    "dictated": Typed(),
    **music_phrases.SLOTS,
    **players.SLOTS,
}

ANYWHERE = (
    Phrase(c.Yes, "yes|yeah|yep|correct|that's right|yes that's right|do it|go ahead", odds=12),
    Phrase(c.No, "no|nope|wrong|no thanks", odds=8),
    Phrase(c.Cancel, "cancel", odds=0.25),
    Phrase(partial(c.Cancel, outright=False), "never mind|forget it|no wait", odds=0.75),
    Phrase(c.Number, "{digit:value}"),
    Phrase(
        Instead,
        "(no|sorry|) i (meant|said) {dictated:text}",
        "[no|sorry|oops|wait|actually] [no|sorry|wait] (i meant [to say]|make that|correction) {dictated:text}",
        example="sorry, I meant line five",
        does="Replaces the last thing declared or dictated, or just the part that you name.",
    ),
    players.PRONOUNCE,
    Phrase(
        c.Repeat,
        "repeat [that]",
        "say [that|it] again",
        "what did you say",
        "what was that|come again|pardon|sorry what",
        example="repeat",
        does="Says the last reply again.",
    ),
    Phrase(
        c.Help,
        "what (can|do|should) (i|we) (say|do) [now]",
        "help [me|us]|what now|what's next|who's next",
        example="what can I say",
        does="Gives examples of what fits now.",
    ),
    Phrase(
        c.QuickGame,
        "[start|deal] [a] quick game (for|with) {digit:seats} [players|people]",
        example="quick game for four",
        does="Starts MacGuffin with ready-made characters.",
    ),
    Phrase(
        partial(c.Teach, True),
        "teach us [to play|the game]",
        "guide us|how do (we|you) play|it's our first (time|game)",
        example="teach us",
        does="Explains each rule as it first matters.",
    ),
    Phrase(
        partial(c.Teach, False),
        "stop (teaching|explaining)",
        "we know the rules",
        example="stop teaching",
        does="Ends that.",
    ),
    Phrase(
        c.TableCode,
        "(what's|what is) the [table] (code|address)",
        "how do (i|we) join",
        example="what's the table code",
        does="Says where phones join.",
    ),
    Phrase(c.PowerOff, "shut down|power off", example="shut down", does="Switches an installed Pi off. Asks first."),
    Phrase(
        c.Quiet,
        "[be] quiet",
        "hush|silence",
        "stop talking|shut up|mute|stop|enough",
        example="quiet",
        does="Stops the speech, and the music until the next scene.",
    ),
    Phrase(
        partial(c.Listen, False),
        "stop listening|go to sleep",
        example="stop listening",
        does="Ignores everything until “Maestro, listen”, the button or a typed line.",
    ),
    Phrase(partial(c.Listen, True), "listen|wake up", example="listen", does="Ends that."),
    Phrase(partial(c.Listen, True), "start listening", odds=0.05),
    Phrase(partial(c.Volume, "voice", 1), "speak (up|louder)", example="speak up", does="Turns the voice up."),
    Phrase(
        partial(c.Volume, "voice", -1),
        "speak (softer|softly|more quietly)",
        example="speak softer",
        does="Turns the voice down.",
    ),
)

IN_A_GAME = (
    Phrase(c.Name, "{player} [does|did]", "(it's|on) {player}", odds=8),
    Phrase(
        c.Undo,
        "undo [that|it]",
        "take (that|it) back",
        "scratch that",
        "go back|undo the last one|that was a mistake",
        example="undo",
        does="Takes back the last change, as often as you like.",
    ),
    Phrase(
        c.Redo,
        "redo [that|it]",
        "put (that|it) back|undo the undo",
        example="redo",
        does="Puts back what was just undone.",
        odds=0.3,
    ),
    Phrase(
        c.Mistake,
        "that's (wrong|not right)",
        "oops|you misheard [me]|that's not what i said",
        example="that's wrong",
        does="Names the last change, and offers to take it back.",
        odds=0.5,
    ),
    Phrase(
        c.Why,
        "why [is that]",
        "explain [that]",
        "how come|what happened|who won [that] [scene]|what's the result|what (are|were) the totals",
        example="why",
        does="Explains the last result.",
    ),
    Phrase(
        c.Score,
        "(what is|what's) (the|my) score",
        "what are the (scores|standings)",
        "(who is|who's) (winning|ahead|leading)",
        "score|standings",
        example="what's the score",
        does="Reads out the standings.",
    ),
    Phrase(
        c.Recap,
        "where were we",
        "recap|previously|[what's] the story so far|what happened last time",
        example="where were we",
        does="Recalls the story so far.",
    ),
    Phrase(c.HandOver, "hand over {owner:player} seat", odds=0.3),
    Phrase(
        c.TimeLeft,
        "how (much time|long) [is left|left|do we have [left]|have we got]",
        "how much longer|time left|time check|what's the time",
        example="how much time is left",
        does="Reads the clock.",
    ),
    Phrase(
        c.PauseClock,
        "(pause|stop|hold) [the] (clock|timer)",
        "pause",
        "pause the game|take a break",
        example="pause the clock",
        does="Pauses the clock.",
    ),
    Phrase(
        c.ResumeClock,
        "(resume|start|restart|continue|unpause) [the] (clock|timer)",
        "resume",
        "continue|unpause|resume the game",
        example="resume the clock",
        does="Sets it going again.",
    ),
    Phrase(
        c.ExtendClock,
        "[give us] {minutes} more (minute|minutes)",
        "(add|give us) (a|{minutes}) (minute|minutes)",
        "[give us] another (minute|{minutes} minutes)|[we need] more time",
        "{minutes} minutes more|have {minutes} more (minute|minutes)",
        "extend the clock [by {minutes} (minute|minutes)]",
        example="two more minutes",
        does="Adds time.",
    ),
    Phrase(
        partial(c.SetPace, "short"),
        "[use [the|a]] short (clock|timer)",
        example="short clock",
        does="Shortens every clock from here on.",
    ),
    Phrase(
        partial(c.SetPace, "none"),
        "no (clock|timer)",
        "turn off the (clock|timer)",
        example="no clock",
        does="Plays on with no clock.",
    ),
    Phrase(
        partial(c.SetPace, "full"),
        "[use [the|a]] (full|long|normal) (clock|timer)",
        "turn on the (clock|timer)",
        example="full clock",
        does="Goes back to the full clock.",
    ),
    *music_phrases.PHRASES,
    Phrase(c.GiveSheet, "{player} (plays|is playing) (from|on) paper", odds=0.3),
    Phrase(
        c.Overrule,
        "overrule|overruled",
        "(it's|it is) on (my|the) (sheet|page)",
        "allow it",
        example="overrule",
        does="Allows what was just refused for not being on a sheet.",
    ),
    Phrase(
        c.Leave,
        "{player} (is leaving|leaves|has left|quits) [the game]",
        "{player} (has to (go|leave)|is going home|left)|{owner:player} leaving",
        example="Otto is leaving",
        does="Takes a player out of the game. Asks first.",
    ),
    *players.PHRASES,
    Phrase(
        c.Adjourn,
        "(we're done|that's all) for tonight",
        "good night|(save|end|stop) the game",
        example="we're done for tonight",
        does="Pauses the clock and the music. The game keeps for another night.",
        odds=0.3,
    ),
    Phrase(
        c.NewGame,
        "[start [a]] new game",
        "start over",
        example="new game",
        does="Sets up another game and keeps this one. Asks first.",
    ),
)


def rule_questions(example: str) -> tuple[Phrase, ...]:
    """For a game that fills the slot `topic`, and knows the topics "win", "lose" and "leaving"."""
    return (
        Phrase(
            c.Rule,
            "(what|how) (does|do) (a|an|the|my|) {topic} (do|mean|work)",
            "(what is|what's|what are|explain) (a|an|the|my|) {topic} [for|worth]",
            example=example,
            does="Explains a rule.",
        ),
        Phrase(partial(c.Rule, "lose"), "what [happens] if (i|we) lose", odds=0.5),
        Phrase(lambda player: c.Rule("leaving"), "{player} (is back|came back|rejoins)|{owner:player} back", odds=0.2),
        Phrase(partial(c.Rule, "win"), "how do (i|we|you) win", "what [happens] if (i|we) win", odds=0.5),
    )

"""What a table asks: about its story, its position, and the rules."""

from functools import partial

from assistant.games.commands import Idea, Rule, Score, UseIdea
from assistant.games.common import rule_questions
from assistant.games.macguffin import questions as q
from assistant.games.macguffin.vocabulary import MACGUFFIN, WHAT_IS
from assistant.language.phrase import Phrase

_RARE = 0.1


def _answer(scenes: str, example: str, does: str, *wordings: str) -> Phrase:
    return Phrase(partial(q.AboutStory, tuple(scenes.split())), *wordings, example=example, does=does, odds=_RARE)


def _rule(topic: str, example: str, does: str, *wordings: str) -> Phrase:
    return Phrase(partial(Rule, topic), *wordings, example=example, does=does, odds=_RARE)


_STORY = (
    _answer(
        "1.1 1.4",
        "what is the MacGuffin",
        "Says what you made it, and its name.",
        f"{WHAT_IS} the {MACGUFFIN} [again]",
        "what are we (after|looking for|chasing)",
    ),
    _answer("1.2", "what does it look like", "Recalls its looks.", f"what does (it|the {MACGUFFIN}) look like"),
    _answer(
        "1.4", "what's it called", "Recalls its name.", f"{WHAT_IS} ((it|the {MACGUFFIN}) called|its (name|history))"
    ),
    _answer("1.5", "where was it last seen", "Recalls the place.", f"where was (it|the {MACGUFFIN}) last seen"),
    _answer("2.2 2.4 2.5", "who had it last", "Recalls who, and what became of them.", "who (had it last|last had it)"),
    _answer("4.1 4.2 4.4", "what's the clue", "Recalls both halves.", "(what's|what is|what was) the clue"),
    _answer("", "what was the answer", "Recalls the latest answer.", "what was the [last] answer"),
    Phrase(
        lambda scene: q.AboutStory((scene,)),
        "(what happened in|what was the answer (to|for)) scene {scene}",
        example="what happened in scene one three",
        does="Recalls any scene's answer.",
        odds=_RARE,
    ),
    Phrase(
        q.ReadNotes,
        "read [me|us] (the|our|my) notes",
        "what are our notes",
        example="read the notes",
        does="Reads the latest notes.",
        odds=_RARE,
    ),
    Phrase(
        q.AboutCharacter,
        "tell (me|us) about {player}",
        "(who is|who's|describe) {player}|who am i|tell me about my character",
        example="tell me about Vera",
        does="Reads out a character.",
        odds=0.3,
    ),
    Phrase(
        q.AboutCharacter,
        f"{WHAT_IS} ({{owner:player}}|my) {{trait}}",
        example="what's Otto's liability",
        does="Reads out one trait.",
        odds=0.3,
    ),
    Phrase(partial(q.AboutCharacter, trait="motivation"), "why (does {player}|do i) want it", odds=_RARE),
    Phrase(
        q.LocalColour,
        "tell (me|us) [something] about ({known_city:city}|this city)",
        "give (us|me) some local (color|colour)",
        example="tell me something about Marrakesh",
        does="Offers local colour, for the locale's bump.",
        odds=0.05,
    ),
    Phrase(
        q.LookUp,
        "(what do we know|remind (me|us)) about {dictated:text}",
        example="what do we know about the Swede",
        does="Reads back whatever you have said of that.",
        odds=_RARE,
    ),
    Phrase(
        q.HowItEnded,
        "how did it end",
        "who (died|survived|won the game)",
        example="how did it end",
        does="Repeats the ending.",
        odds=_RARE,
    ),
    Phrase(q.Credits, "roll [the] credits", example="roll credits", does="Closes a finished game.", odds=_RARE),
)

_POSITION = (
    Phrase(
        q.ScenesLeft,
        "how many scenes (are left|to go)|how far are we",
        "how long is (this|the) game",
        example="how many scenes are left",
        does="Counts them, and says about how long they will take.",
        odds=0.3,
    ),
    Phrase(q.WhoseTurn, "whose turn [is it]|who are (we|you) waiting for", odds=0.3),
    Phrase(
        q.WhoDirects,
        "(who is|who's) (the director|directing)",
        "who directs",
        example="who is the director",
        does="Names the Director.",
    ),
    Phrase(
        q.WhichScene,
        "(what|which) scene is (this|it|next)",
        "(what is|what's) the (scene|question)",
        "(who is|who's) in (this|the) scene",
        "where are we",
        "what are we doing|(what's|what is) (the|at) stake",
        example="what scene is this",
        does="Gives the scene's introduction.",
    ),
    Phrase(
        q.WhatIsLeft,
        "what (do i|does {player}) have [left]",
        "what (have i|has {player}) got left",
        "(what's|what is) left on (my|{owner:player}) (staff|sheet)",
        example="what do I have left",
        does="Reads out a known sheet's best notes and its marks.",
    ),
    Phrase(
        q.ReadLyric,
        "(read [me|us]|what's|what is|what are) ({owner:player}|my) (lyric|lyrics)",
        example="read me Vera's lyric",
        does="Reads the unspent lyrics of a known staff.",
        odds=_RARE,
    ),
    Phrase(
        lambda player=None: Score(),
        "how much desire (do i|does {player}) have|(what's|what is) {owner:player} desire",
        odds=0.3,
    ),
    Phrase(
        q.Liabilities,
        "what are (the|our) liabilities",
        "(who is|who's) impaired",
        example="what are the liabilities",
        does="Reads out each liability's size.",
    ),
    Phrase(
        q.WhoLost,
        "who (came last|lost)",
        "(who's|who is|who was) the loser",
        example="who came last",
        does="Names the last contest's loser.",
        odds=_RARE,
    ),
    Phrase(
        q.OpenStaffs,
        "(which|what) staffs are (open|left|free)",
        example="which staffs are open",
        does="Lists those that no city has used.",
        odds=_RARE,
    ),
    Phrase(
        q.CanWin,
        "can {player} still win",
        "(who can|can i) still win",
        example="can Mickey still win",
        does="Weighs the gap against the Desire that is left.",
        odds=_RARE,
    ),
    Phrase(
        q.CompareSheets,
        "are (the|our) sheets (fair|equal|balanced)",
        example="are the sheets fair",
        does="Compares the known sheets.",
        odds=0.05,
    ),
    Phrase(
        q.MayUse,
        "(can|may) (i|{player}) (use|invoke|burn|claim) (my|a|an|the|{owner}|) {kind}",
        example="can I use Otto's liability",
        does="Says whether the rules allow it now.",
    ),
    Phrase(
        q.ScenesWon,
        "(what|which) [scenes] (did|have|has) (i|{player}) (win|won)",
        "remind {player} [of (his|her|their) (wins|scenes)]",
        example="what did Vera win",
        does="Recalls her best scenes.",
    ),
)

_RULES = (
    Phrase(
        Idea,
        "(give (us|me)|suggest) (a|an|another) {idea:kind}",
        example="give us a MacGuffin",
        does="Offers one; also a city, name, description, asset, liability, motivation or mishap.",
    ),
    Phrase(
        partial(Idea, "scene"),
        "give (us|me) (an|another) idea",
        "(i'm|we're) stuck [any ideas]|any ideas",
        example="give us an idea",
        does="Offers an answer to whatever is being asked.",
        odds=0.3,
    ),
    Phrase(
        UseIdea,
        "use (that|it)",
        "(we'll|i'll) take that [one]",
        example="use that",
        does="Writes down the idea just offered.",
        odds=_RARE,
    ),
    *rule_questions("what does a flat do"),
    Phrase(Rule, "how (do i|do you|do we) earn (a|an|the|) {topic}", odds=_RARE),
    Phrase(partial(Rule, "win"), "what are the rules", odds=0.3),
    _rule("macguffin", "what's a MacGuffin", "Explains the word.", f"{WHAT_IS} a {MACGUFFIN}"),
    _rule("note", "I can't read music", "Explains how to name a note.", "i can't read music|how do i name a note"),
    _rule(
        "sheets",
        "where are our sheets",
        "Gives the three ways to play a ready-made sheet.",
        "where are (our|the) sheets",
    ),
    _rule("paper", "we'll use paper", "Says what to bring, or how to print.", "we'll use paper|how do (we|i) print"),
    _rule(
        "choosing",
        "how do we choose sheet music",
        "Gives the book's advice.",
        "how do (we|i) (choose|pick) [sheet] music",
    ),
    _rule("consensus", "we can't agree", "Says who decides whether a claim counts.", "we can't agree|who decides"),
    _rule(
        "narration",
        "can I narrate another character",
        "Says what you may narrate.",
        "can i narrate (another character|what another character does)",
    ),
    _rule("good asset", "what makes a good asset", "Gives the book's advice.", "what makes a good asset"),
    _rule("good liability", "what makes a good liability", "Gives the book's advice.", "what makes a good liability"),
    Phrase(partial(Rule, "advice"), "what makes a good one|what do you mean|like what", odds=_RARE),
    _rule("films", "what should we watch", "Names some films to get in the mood.", "what [films] should we watch"),
)

PHRASES = (*_STORY, *_POSITION, *_RULES)

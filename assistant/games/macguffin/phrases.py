"""Everything that can be said to a game of MacGuffin."""

from collections.abc import Iterable
from functools import partial

from assistant.commands import Idea, Practise, Rule, Score
from assistant.games.macguffin import commands as c
from assistant.games.macguffin.cities import CITIES
from assistant.games.macguffin.script import Place
from assistant.games.macguffin.state import MARKS, Claim, Kind, Note, State, own_claim
from assistant.games.macguffin.teaching import RULES
from assistant.language.common import rule_questions
from assistant.language.phrase import OneOf, Open, Phrase, Several, Slot
from assistant.language.words import ORDINALS, numbers, spelled

_KINDS = {
    Kind.CHORD: "chord",
    Kind.ASSET: "asset",
    Kind.LOCALE: "locale|location",
    Kind.LYRIC: "lyric|lyrics",
    Kind.DESIRE: "desire",
    Kind.EXPERIENCE: "experience",
    Kind.FIRST_HERE: "first here|first on the scene|first to arrive|first arrival|head start",
    Kind.STACCATO: "staccato|staccati|staccatos",
    Kind.SHARP: "sharp|sharps",
    Kind.FLAT: "flat|flats",
    Kind.REST: "rest|rests",
    Kind.LIABILITY: "liability",
}
_ALSO_CALLED = {"negating": "negation", "ties": "tie", "tie break": "tie", "notes": "note", "chords": "chord"}
_ON = "((on|against|at) {player:target}|)"


def _claim(kind: Kind, *wordings: str) -> Phrase:
    return Phrase(partial(Claim, kind), *(wording.replace("~", f"({_KINDS[kind]})") for wording in wordings))


_CLAIMS = (
    _claim(Kind.CHORD, "[a] ~ of {size:count}", "[a] {size:count} note ~"),
    Phrase(partial(Claim, Kind.CHORD, c.UNSAID), "[a] chord"),
    _claim(Kind.ASSET, "[my|his|her|their] ~"),
    _claim(Kind.LOCALE, "[the] ~"),
    _claim(Kind.LYRIC, "[a|the|my] ~"),
    Phrase(partial(Claim, Kind.LYRIC), "[the|my] {nth:which} lyric", "lyric number {count:which}", odds=0.05),
    _claim(Kind.DESIRE, "[my] ~"),
    _claim(Kind.EXPERIENCE, "[my] ~"),
    _claim(Kind.FIRST_HERE, "~"),
    _claim(Kind.STACCATO, "({count}|[a]) ~"),
    _claim(Kind.SHARP, "({count}|[a]) ~"),
    _claim(Kind.FLAT, "({count}|[a]) ~ " + _ON),
    _claim(Kind.REST, "({count}|[a]) [quarter] ~ " + _ON),
    _claim(Kind.LIABILITY, "~ " + _ON, "[invoke|invokes|invoking|i invoke] {owner:target} ~"),
)

_NOTES = (
    Phrase(lambda line: Note(2 * line - 1), "line {line}", "[the] {nth_line:line} line", "a line {line}"),
    Phrase(lambda space: Note(2 * space), "space {space}", "[the] {nth_space:space} space", "a space {space}"),
    Phrase(lambda steps: Note(9 + steps), "above {steps}", "{steps} above the staff"),
    Phrase(lambda steps: Note(1 - steps), "below {steps}", "{steps} below the staff"),
    Phrase(lambda nth: Note(9 + 2 * nth), "[the] {nth} ledger line above", odds=0.1),
    Phrase(lambda nth: Note(1 - 2 * nth), "[the] {nth} ledger line below", odds=0.1),
    Phrase(lambda: Note(None), "no (note|notes|bid)", "out of notes", "abstain|abstains"),
    Phrase(lambda total: Note(total, is_total=True), "total [of|is] {total}"),
)

_STAFFS = (
    Phrase(c.Staff, "staff [number] {line:number}", "[the] {nth:number} staff"),
    Phrase(partial(c.Staff, among_open=True), "[the] {nth:number} open staff"),
)

_NTH = {word: value for value, word in enumerate(ORDINALS, start=1)}


def _mostly(least: int, usually: int, most: int) -> OneOf:
    return OneOf(
        tuple(
            Phrase(partial(int, value), words, odds=1 if value <= usually else 0.05)
            for words, value in numbers(least, most).items()
        )
    )


_SLOTS: dict[str, Slot] = {
    "note": OneOf(_NOTES),
    "staff": OneOf(_STAFFS),
    "kind": {wording: kind for kind, wordings in _KINDS.items() for wording in wordings.split("|")},
    "idea": {"macguffin": "macguffin", "mcguffin": "macguffin", "city": "city", "locale": "city"}
    | {kind: kind for kind in ("asset", "liability")},
    "line": numbers(1, 5),
    "space": numbers(1, 4),
    "nth": _NTH,
    "nth_line": _NTH | {"bottom": 1, "middle": 3, "top": 5},
    "nth_space": {word: value for word, value in _NTH.items() if value < 5} | {"bottom": 1, "top": 4},
    "steps": _mostly(1, 4, 12),
    "size": numbers(2, 8),
    "count": _mostly(1, 4, 30),
    "total": numbers(-20, 60),
    "value": numbers(0, 99),
}


def slots(state: State) -> dict[str, Slot]:
    """With the table's own marks, and its genre's places."""
    marks = {spelled(mark.name) + s: mark for mark in state.house_rules.marks for s in ("", "s", "es")}
    own = [
        Phrase(partial(own_claim, mark), f"({{count}}|[a|an]) {words} " + _ON * (mark.effect == "drop"))
        for words, mark in marks.items()
    ]
    named = {wording: kind for kind, wordings in _KINDS.items() for wording in wordings.split("|")}
    topics = {topic: topic for topic in RULES if topic != "win"} | {
        wording: kind.value for wording, kind in named.items()
    }
    places = {spelled(place): place for place in (*CITIES, *state.genre.ideas["city"])}
    return _SLOTS | {
        "claims": Several((*_CLAIMS, *own), joined_by="[and|plus|with]"),
        "claim": {w: Claim(kind) for w, kind in named.items()} | {w: own_claim(mark) for w, mark in marks.items()},
        "city": Open(places | {"somewhere": None, "parts unknown": None}),
        "topic": topics | _ALSO_CALLED | {words: mark.name for words, mark in marks.items()},
    }


def _strike(player: str, claim: Claim, target: str | None = None, count: int | None = None) -> c.Strike:
    return c.Strike(player, claim.kind, target, claim.own, count)


def _ordered(claims: Iterable[Claim]) -> tuple[Claim, ...]:
    """One order for one meaning. Drops of a mark stay as spoken, since they fill its cap in that order."""
    order = list(Kind)
    return tuple(sorted(claims, key=lambda each: (order.index(each.kind), each.kind in MARKS or each.target or "")))


def _declare(
    note: Note, player: str | None = None, claims: tuple[Claim, ...] = (), before: tuple[Claim, ...] = ()
) -> c.Declare:
    return c.Declare(note, player, _ordered(before + claims))


def _burn(claims: tuple[Claim, ...], player: str | None = None) -> c.Burn:
    return c.Burn(_ordered(claims), player)


PHRASES = (
    Phrase(
        lambda player: c.Direct((player,)),
        "{player} (directs|will direct|is directing|is [the] director|is lowest|has the lowest [top|high] note)",
        "[the] director is {player}",
        "{player} is going to direct|let {player} direct|{owner:player} the director",
        example="Vera directs",
        does="Names the first Director: the player whose top note on staff one is lowest.",
    ),
    Phrase(
        lambda player, other, third=None: c.Direct(tuple(sorted({player, other, third or other}))),
        "{player} [{player:third}] and {player:other} (tie|are tied)",
        example="Vera and Otto tie",
        does="Draws a lot for the first Director.",
    ),
    Phrase(
        c.StartIn,
        "(we|let's|we'll) (start|begin) in {city}",
        "[the] first (city|locale) is {city}",
        example="we start in Chicago",
        does="Names the first city, if you like.",
    ),
    Phrase(
        c.StartScene,
        "[let's] (start|begin) [the] [next|first] (scene|interlude)",
        example="start scene",
        does="Introduces the scene, and starts its clock and music.",
        standalone=True,
        odds=6,
    ),
    Phrase(c.StartScene, "next scene"),
    Phrase(
        c.EndScene,
        "[let's] (end|finish|resolve) [the|this] (scene|interlude|showdown)",
        "end of [the] scene",
        "[the] scene is over",
        "that's the end of the scene|we're done",
        example="end scene",
        does="Stops the clock. Everyone circles in secret.",
        odds=6,
    ),
    Phrase(
        c.StartShowdown,
        "[let's] (start|begin) [the|a] [final] (showdown|show down)",
        example="start showdown",
        does="Starts the last scene. In another scene it ends the telling; between scenes it offers to skip ahead.",
        standalone=True,
        keyword="showdown",
    ),
    Phrase(c.StartShowdown, "start showdown", standalone=True, odds=3),
    Phrase(
        c.SkipToDenouement,
        "(skip|jump) [ahead] to the ([final] showdown|denouement|finale|end)",
        example="skip to the showdown",
        does="Goes straight to the bid for the last scene. Asks first.",
    ),
    Phrase(
        c.PensDown,
        "pens down",
        "(pens|pins|pencils) [are] down",
        example="pens down",
        does="Begins the roll call.",
        standalone=True,
        odds=12,
    ),
    Phrase(c.PensDown, "call the roll", "reveal", "(we're|everyone's) ready"),
    Phrase(
        _declare,
        "({player} [plays|has|burns|bids]|[i (play|have|burn|bid)|i've got]) {note} ([and|plus|with|using] {claims}|)",
        example="Vera, line five, asset, two flats on Otto",
        does="Declares a note with its bumps and drops, or a bare note for a tie or the bid.",
        odds=25,
    ),
    Phrase(_declare, "[{player}] {claims:before} [and] {note} [[and|plus|with] {claims}]", odds=0.3),
    Phrase(
        _burn,
        "[i] burn {claims} [for {player}]",
        "{player} (burns|burn) {claims}",
        example="Vera burns two sharps",
        does="Burns aloud during a scene, or amends the scene just resolved.",
        standalone=True,
    ),
    # The commonest burn has odds of its own, or it would be as unlikely as any other run of claims.
    Phrase(partial(_burn, (Claim(Kind.STACCATO),)), "burn staccato", standalone=True, odds=10),
    Phrase(_burn, "{player} [uses|claims|adds|is burning] {claims}", "([i] use|i'm burning) {claims}", odds=0.3),
    Phrase(lambda claims: c.Afterthought(_ordered(claims)), "[and|plus|also] {claims}", odds=0.3),
    Phrase(
        _strike,
        "(strike|remove|disallow) [{count} of] {owner:player} {claim} " + _ON,
        example="strike Otto's asset",
        does="Removes a claim that the story did not earn, and refunds it.",
    ),
    Phrase(
        partial(c.Negate, True),
        "{player} (negates|negate) [it]",
        "[i|i'll] negate [it]",
        example="Vera negates",
        does="The leader cancels the liability's drop, and it grows by two.",
    ),
    Phrase(
        partial(c.Negate, False),
        "[{player}|i'll] (let|lets) it stand",
        "{player} (accepts|does not negate|doesn't negate)",
        "it stands|i accept|i'll take it|no negation",
        example="let it stand",
        does="The leader takes the drop.",
    ),
    Phrase(
        partial(c.Verdict, Place.FIRST),
        "{player} (wins|won) [the (scene|tie|showdown)]",
        "[the] winner is {player}",
        example="Vera wins",
        does="Settles a scene or a tie with no arithmetic.",
    ),
    Phrase(
        partial(c.Verdict, Place.SECOND),
        "{player} [is|was|came|comes] second",
        example="Otto came second",
        does="Answers when the next scene needs the runner-up.",
    ),
    Phrase(
        partial(c.Verdict, Place.LAST),
        "{player} ([is|was|came|comes] last|loses|lost)",
        example="Otto came last",
        does="Answers when the next scene needs the loser.",
    ),
    Phrase(
        c.Travel,
        "([the] next (stop|city) [is]|(we go|we're going|[let's] go|travel) to) {city} [[on|with|and] {staff}]",
        "[next stop|use] {staff}",
        example="next stop Lisbon, staff three",
        does="Picks the next city and staff.",
    ),
    Phrase(
        partial(c.Toll, True),
        "{player} (pays|will pay|pay) [the toll]",
        "{player} is in",
        "[i|i'll|i will] pay [the toll]",
        example="Otto pays",
        does="Burns a top note to join the new locale's first scene.",
    ),
    Phrase(
        partial(c.Toll, False),
        "{player} (sits|will sit|sit|is sitting|stays) [this one] out",
        "{player} passes|{owner:player} out",
        "[i|i'll|i will] sit [this one] out",
        example="Otto sits out",
        does="Keeps the note and misses that scene.",
    ),
    Phrase(
        partial(c.Correct, "desire"),
        "(set|change|correct) {owner:player} desire to {value}",
        "{owner:player} desire is {value}",
        example="set Otto's desire to six",
        does="Corrects a Desire.",
    ),
    Phrase(
        partial(c.Correct, "liability"),
        "(set|change|correct) {owner:player} liability to {value}",
        example="set Otto's liability to two",
        does="Corrects a liability.",
    ),
    Phrase(
        c.WhoDirects,
        "(who is|who's) (the director|directing)",
        "who directs",
        example="who is the director",
        does="Names the Director.",
    ),
    Phrase(
        c.WhichScene,
        "(what|which) scene is (this|it|next)",
        "(what is|what's) the (scene|question)",
        "(who is|who's) in (this|the) scene",
        "where are we",
        "what are we doing|(what's|what is) (the|at) stake",
        example="what scene is this",
        does="Gives the scene's introduction.",
    ),
    Phrase(
        c.WhatIsLeft,
        "what (do i|does {player}) have [left]",
        "what (have i|has {player}) got left",
        "(what's|what is) left on (my|{owner:player}) (staff|sheet)",
        example="what do I have left",
        does="Reads out a known sheet's best notes and its marks.",
    ),
    Phrase(lambda player: c.Liabilities(), "(what's|what is) {owner:player} liability", odds=0.3),
    Phrase(lambda player=None: Score(), "how much desire (do i|does {player}) have", odds=0.3),
    Phrase(partial(Rule, "win"), "what are the rules", odds=0.3),
    Phrase(partial(Idea, "macguffin"), "give (us|me) an idea", odds=0.3),
    Phrase(
        c.MayUse,
        "(can|may) (i|{player}) (use|invoke|burn|claim) (my|a|an|the|{owner}|) {kind}",
        example="can I use Otto's liability",
        does="Says whether the rules allow it now.",
    ),
    Phrase(
        c.ScenesWon,
        "(what|which) [scenes] (did|have|has) (i|{player}) (win|won)",
        "remind {player} [of (his|her|their) (wins|scenes)]",
        example="what did Vera win",
        does="Recalls her best scenes, for Experience.",
    ),
    Phrase(
        Idea,
        "(give (us|me)|suggest) (a|an|another) {idea:kind}",
        example="give us a MacGuffin",
        does="Offers an idea; also a city, an asset or a liability.",
    ),
    Phrase(
        Practise,
        "[let's] (practice|practise)",
        example="let's practise",
        does="Everyone names a note, before the first scene.",
    ),
    *rule_questions("what does a flat do"),
    Phrase(
        c.Liabilities,
        "what are (the|our) liabilities",
        "(who is|who's) impaired",
        example="what are the liabilities",
        does="Reads out each liability.",
    ),
)

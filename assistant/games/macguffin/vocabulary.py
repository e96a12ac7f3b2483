"""The parts that MacGuffin's phrases are made of: notes, claims, staffs, cities and topics."""

from functools import partial

from assistant.games.macguffin import commands as c
from assistant.games.macguffin import gist, plot
from assistant.games.macguffin.cities import CITIES
from assistant.games.macguffin.genres import GENRES, IDEAS
from assistant.games.macguffin.plays import DROPS, Claim, Kind, Note, own_claim
from assistant.games.macguffin.script import SCRIPT
from assistant.games.macguffin.state import TRAITS, State
from assistant.games.macguffin.teaching import RULES
from assistant.language.phrase import OneOf, Open, Phrase, Several, Slot
from assistant.language.words import ORDINALS, numbers, spelled

MACGUFFIN = "(macguffin|mcguffin|mac guffin)"
WHAT_IS = "(what's|what is)"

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
_ALSO_CALLED = {
    "negating": "negation",
    "negate": "negation",
    "ties": "tie",
    "tie break": "tie",
    "notes": "note",
    "chords": "chord",
    "staffs": "staff",
    "impairment": "impaired",
    "denouement": "showdown",
    "genres": "variants",
}
_ASKED_OTHERWISE = ("win", "macguffin", "sheets", "paper", "choosing", "narration", "films")
"""Rules that "what is the ..." would not be asking for."""
_TERMS = ("MacGuffin", "staccato", "locale", "liability", "Showdown")
_MOST_TERMS = 100
_ON_RIVAL = "((on|against|at|for|) {player:target}|)"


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
    _claim(Kind.FLAT, "({count}|[a]) ~ " + _ON_RIVAL),
    _claim(Kind.REST, "({count}|[a]) [quarter] ~ " + _ON_RIVAL),
    _claim(Kind.LIABILITY, "~ " + _ON_RIVAL, "[invoke|invokes|invoking|i invoke] {owner:target} ~"),
)

_NOTES = (
    Phrase(lambda line: Note(2 * line - 1), "line {line}", "[the] {nth_line:line} line"),
    Phrase(lambda space: Note(2 * space), "space {space}", "[the] {nth_space:space} space"),
    Phrase(lambda steps: Note(9 + steps), "above {steps}", "{steps} above the staff"),
    Phrase(lambda steps: Note(1 - steps), "below {steps}", "{steps} below the staff"),
    Phrase(lambda nth: Note(9 + 2 * nth), "[the] {nth} ledger line above", odds=0.1),
    Phrase(lambda nth: Note(1 - 2 * nth), "[the] {nth} ledger line below", odds=0.1),
    Phrase(lambda: Note(None), "no (note|notes|bid)", "out of notes", "abstain|abstains"),
    Phrase(lambda total: Note(total, is_total=True), "total [of|is] {total}"),
)

_LETTERS = {letter.lower(): letter for letter in "BCDEFGA"}
_ACCIDENTAL = "[sharp|flat|natural]"

_PICKS = (
    Phrase(partial(c.Pick, "high"), "[my|the] (highest|best) [note]", "[my|the] top note"),
    Phrase(partial(c.Pick, "low"), "[my|the] (lowest|worst) [note]", "[my|the] bottom note"),
    Phrase(partial(c.Pick, "middle"), "[a|my] (middle|middling) (note|one)", odds=0.2),
    Phrase(c.Pick, f"(a|an|the|my|note) {{letter}} {_ACCIDENTAL}", f"{{plain_letter:letter}} {_ACCIDENTAL}", odds=0.3),
    Phrase(c.Pick, f"[a|the|my] {{end}} {{letter}} {_ACCIDENTAL}", odds=0.2),
    Phrase(c.Pick, "the {end} one", odds=0.1),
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
    "pick": OneOf(_PICKS),
    "letter": _LETTERS,
    "plain_letter": {word: letter for word, letter in _LETTERS.items() if letter != "A"},
    "end": {
        "high": "high",
        "higher": "high",
        "top": "high",
        "low": "low",
        "lower": "low",
        "bottom": "low",
        "middle": "middle",
    },
    "staff": OneOf(_STAFFS),
    "printed": numbers(1, 24),
    "scene": {spelled(" ".join(number.split("."))): number for number in SCRIPT},
    "trait": {trait: trait for trait in TRAITS}
    | {"strength": "asset", "weakness": "liability", "demon": "liability", "motive": "motivation"},
    "genre": {name: name for name in GENRES}
    | {"film noir": "noir", "science fiction": "space", "sci fi": "space", "space opera": "space"},
    "kind": {wording: kind for kind, wordings in _KINDS.items() for wording in wordings.split("|")},
    "idea": {kind: kind for kind in IDEAS}
    | {"mcguffin": "macguffin", "locale": "city", "weakness": "liability", "motive": "motivation"},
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
        Phrase(partial(own_claim, mark), f"({{count}}|[a|an]) {words} {_ON_RIVAL if mark.effect == 'drop' else ''}")
        for words, mark in marks.items()
    ]
    named = {wording: kind for kind, wordings in _KINDS.items() for wording in wordings.split("|")}
    topics = {topic: topic for topic in RULES if topic not in _ASKED_OTHERWISE} | {
        wording: kind.value for wording, kind in named.items()
    }
    places = {spelled(place): place for place in (*CITIES, *state.genre.ideas_for("city"))}
    claims = {w: Claim(kind) for w, kind in named.items()} | {w: own_claim(mark) for w, mark in marks.items()}
    return _SLOTS | {
        "claims": Several((*_CLAIMS, *own), joined_by="[and|plus|with]"),
        "claim": claims,
        "drop": {words: claim for words, claim in claims.items() if claim.kind in DROPS},
        "known_city": places,
        "city": Open(places | {"somewhere": None, "parts unknown": None}),
        "topic": topics | _ALSO_CALLED | {words: mark.name for words, mark in marks.items()},
    }


def terms_of(state: State) -> list[str]:
    """What a transcriber should lean towards: the game's terms, the route, and the story's names, the latest first."""
    thing = (gist.thing(state.told.answers.get("1.1", "")) or "").removeprefix("the ")
    coined = (name for text in reversed(plot.own_words(state)) for name in gist.names_in(text))
    return list(dict.fromkeys(filter(None, [*_TERMS, *state.route, thing, *coined])))[:_MOST_TERMS]

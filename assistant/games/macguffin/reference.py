"""The rules as tables, for printing."""

from assistant.games.macguffin.plays import Claim, Kind, own_claim
from assistant.games.macguffin.script import DENOUEMENT, SCRIPT, Casting, Entry, Place
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import HouseRules, State
from assistant.games.macguffin.teaching import price, rule_at
from assistant.games.macguffin.terms import written
from assistant.language.words import capital

CREDIT = "MacGuffin is by Justin Jacobson (Blue Devil Games). The wording here is Maestro's own."

_CASTS = {
    Casting.EVERYONE: "Everyone",
    Casting.SOLOIST: "Last, alone",
    Casting.TOP_TWO: "Top two",
    Casting.TRAVELLERS: "Those two, and toll",
    Casting.ALL_BUT_LAST: "All but last",
    Casting.MOST_DESIRE: "Two with most Desire",
}
_CLAIMS = (
    (Kind.ASSET, "asset", "+3, until you are impaired"),
    (Kind.LOCALE, "locale", "+1"),
    (Kind.CHORD, "chord of three", "+1 for each note under the top one"),
    (Kind.LYRIC, "lyric", "+3, and it is spent"),
    (Kind.DESIRE, "desire", "+1, for the sole leader"),
    (Kind.STACCATO, "two staccato", "+1 each, up to three"),
    (Kind.SHARP, "one sharp", "+1 each, up to three"),
    (Kind.FLAT, "two flats on Otto", "-1 each, up to three"),
    (Kind.REST, "one rest on Otto", "-1 each, up to three"),
    (Kind.LIABILITY, "liability on Otto", "Minus its size. At four he is impaired"),
    (Kind.EXPERIENCE, "experience", "+3, in the Showdown, where marks have no limit"),
    (Kind.FIRST_HERE, "first here", "+1, in the Showdown, for the winner of 4.5"),
)
_GOOD_TO_KNOW = {"Liabilities": "liability", "Disputes": "consensus", "Ties": "tie", "Travel": "toll", "The end": "win"}


def tables(house_rules: HouseRules) -> dict[str, list[tuple[str, ...]]]:
    """By title. The first row of each is its header."""
    claims = [
        (said, price(Claim(kind)), worth)
        for kind, said, worth in _CLAIMS
        if house_rules.lyrics or kind is not Kind.LYRIC
    ]
    for mark in house_rules.marks:
        said, sign = (mark.name, "+") if mark.effect == "bump" else (f"{mark.name} on Otto", "-")
        claims.append((said, price(own_claim(mark)), f"{sign}{mark.size} each, up to {mark.cap}"))
    state = State(house_rules=house_rules)
    return {
        "The Script": [("Scene", "Cast", "Question", "Desire", ""), *(_row(state, entry) for entry in SCRIPT.values())],
        "Bumps and drops": [
            ("Say", "First narrate", "Worth"),
            *((a, capital(written(state, b)), c) for a, b, c in claims),
        ],
        "Good to know": [
            ("About", "The rule"),
            *((about, written(state, rule_at(house_rules, topic))) for about, topic in _GOOD_TO_KNOW.items()),
        ],
    }


def _row(state: State, entry: Entry) -> tuple[str, ...]:
    question = say(f"question.{entry.number}", winner="the 2.5 winner", loser="the 2.5 loser")
    then = {None: "", Place.LAST: "Last matters", Place.SECOND: "Second matters"}[entry.also_decides]
    then = "Winner picks a city" if entry.ends_locale else then
    number = "Showdown" if entry.number == DENOUEMENT else entry.number
    return number, _CASTS[entry.casting], written(state, question), str(entry.desire), then


TABLES = tables(HouseRules())

"""The rules as tables, for printing."""

from assistant.games.macguffin.script import DENOUEMENT, SCRIPT, Casting, Entry, Place

CREDIT = "MacGuffin is by Justin Jacobson (Blue Devil Games). The wording here is Maestro's own."

_CASTS = {
    Casting.EVERYONE: "Everyone",
    Casting.SOLOIST: "Last, alone",
    Casting.TOP_TWO: "Top two",
    Casting.TRAVELLERS: "Those two, and toll",
    Casting.ALL_BUT_LAST: "All but last",
    Casting.MOST_DESIRE: "Two with most Desire",
}


def _row(entry: Entry) -> tuple[str, ...]:
    question = entry.question.format(winner="the 2.5 winner", loser="the 2.5 loser")
    then = {None: "", Place.LAST: "Last matters", Place.SECOND: "Second matters"}[entry.also_decides]
    then = "Winner picks a city" if entry.number.endswith(".5") else then
    number = "Showdown" if entry.number == DENOUEMENT else entry.number
    return number, _CASTS[entry.casting], question, str(entry.desire), then


TABLES: dict[str, list[tuple[str, ...]]] = {
    "The Script": [("Scene", "Cast", "Question", "Desire", ""), *map(_row, SCRIPT.values())],
    "Bumps and drops": [
        ("Say", "Worth"),
        ("chord of three", "+1 for each note after the top one, if you told a memory"),
        ("asset; lyric; experience", "+3 each. Experience only in the Showdown"),
        ("locale; desire; first here", "+1 each. Desire for the sole leader; first here for the winner of 4.5"),
        ("staccato; sharp", "+1 each, up to three of a kind in a scene"),
        ("flat on Otto; rest on Otto", "-1 each, up to three of a kind in a scene"),
        (
            "liability on Otto",
            "Minus its size, once a locale. It grows unless Otto wins, and at four he loses his asset",
        ),
    ],
}

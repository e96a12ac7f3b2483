"""Each genre's words for the introductions, and its ideas for a table that is stuck."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Genre:
    words: Mapping[str, str]
    """What stands in for noir's words."""
    ideas: Mapping[str, tuple[str, ...]]

    def retell(self, line: str) -> str:
        for noir, own in self.words.items():
            line = line.replace(noir, own)
        return line


def _genre(words: Mapping[str, str], **ideas: str) -> Genre:
    return Genre(words, {kind: tuple(map(str.strip, listed.split(";"))) for kind, listed in ideas.items()})


GENRES = {
    "noir": _genre(
        {},
        macguffin="""a music box that plays one wrong note; a dead judge's second ledger; a jade chess queen;
            the only negative of a wedding; a printing plate for hundred-dollar bills; an undelivered telegram;
            a violin with a map inside; a locker key from a burnt station; a glass eye with a number on it;
            a reel of film with no title""",
        city="Lisbon; Havana; Shanghai; Casablanca; Vienna; Istanbul; Cairo; Berlin; Chicago; Venice; Paris",
        liability="""owes money to a patient man; cannot leave a bottle half full; still loves someone who testified;
            is wanted under another name; trusts every sad story; has a temper that arrives first;
            sees the partner who didn't make it; must always have the last word""",
        asset="""never forgets a face; has a friend in every morgue; can open anything with a hairpin;
            carries a badge that was real once; drives like a rumour; is owed a favour by the mayor""",
    ),
    "fantasy": _genre(
        {"MacGuffin": "relic", "Scene": "Chapter", "clue": "omen", "rumour": "legend", "last owner": "last bearer"},
        macguffin="""a crown that whispers; the last dragon's egg; a key to a door that walks; a god's lost name;
            a sword that has never been drawn; a map of next year""",
        city="the Sunken Library; the Glass Mountain; the Goblin Market; the Winter Court; the Salt Kingdom",
        liability="""cannot tell a lie after dark; promised a firstborn to a stranger; is slowly turning to oak;
            is heir to a hated throne; is followed by a hungry shadow""",
        asset="speaks with crows; has a blade that knows its way home; is blessed by a small god; can smell magic",
    ),
    "western": _genre(
        {"MacGuffin": "prize", "Scene": "Reel", "clue": "track", "rumour": "tall tale", "last owner": "last rider"},
        macguffin="""the deed to the only spring; a strongbox from the noon train; a pardon, signed but blank;
            a dead marshal's star; half the map to a silver mine; the fastest horse in the territory""",
        city="Dead Mule Crossing; Fort Mercy; Silver Gulch; the Rio Seco; Widow's Ferry",
        liability="""has a price on their head; swore never to draw again; cannot pass a card table;
            ran when the town needed them; has a brother on the other side""",
        asset="can track a bird over rock; is quick on the draw; preaches a fine sermon; rides a horse with good sense",
    ),
    "space": _genre(
        {"MacGuffin": "artifact", "Scene": "Log", "clue": "signal", "rumour": "report", "last owner": "last carrier"},
        macguffin="""a flight recorder from a ship not yet built; the last seed from Earth; an admiral's backed-up mind;
            a sphere that is larger inside; the chart of a safe way through the Veil; a message that answers back""",
        city="Relay Nine; the Ice Docks; New Mombasa; the Drowned Moon; the Ship Graveyard",
        liability="""is a copy, and not the only one; needs a drug made on one world; deserted from the fleet;
            has an implant that someone else can use; panics in the dark outside""",
        asset="can fly anything; is loved by machines; has diplomatic papers; has a third arm, neatly folded",
    ),
}

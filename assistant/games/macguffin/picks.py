"""Notes named by letter, or as "my highest": finding the one that is meant."""

from dataclasses import replace

from assistant.games.macguffin import inventory, terms
from assistant.games.macguffin.commands import Declare, Pick
from assistant.games.macguffin.plays import Kind, Note
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import State
from assistant.games.plan import Question, Refused
from assistant.language.phrase import Command
from assistant.sheets.sheet import Staff

_TREBLE = "DEFGABC"
"""The letter at each height, from 0."""
_USUAL_HEIGHTS = range(-1, 13)
"""From middle C to the B above the staff: where a letter is looked for on paper."""


def resolved(state: State, player: str, command: Declare) -> Declare:
    """The same declaration, with a note in place of its pick. Asks if several notes would do."""
    if not (pick := command.pick):
        return command
    heights = _heights(state, player, pick, any(claim.kind is Kind.CHORD for claim in command.claims))
    if not heights and pick.letter:
        left = inventory.notes(inventory.pooled(state, player))
        raise Refused(say("sheet.no_such_note", player=player, note=pick.letter, notes=left))
    if not pick.end and len(set(heights)) > 1:
        raise _which(replace(command, player=player), pick, sorted(set(heights)))
    at = {"high": -1, "middle": len(heights) // 2}.get(pick.end or "", 0)
    return replace(command, note=Note(heights[at] if heights else None), pick=None)


def words(pick: Pick) -> str:
    if not pick.letter:
        return say(f"pick.{pick.end}")
    return say(f"pick.{pick.end}_letter", letter=pick.letter) if pick.end else pick.letter


def _heights(state: State, player: str, pick: Pick, as_chord: bool) -> list[int]:
    """Of every note that would do, the lowest first."""
    on_paper = [height for height in _USUAL_HEIGHTS if _TREBLE[height % 7] == pick.letter]
    if not (numbers := inventory.at_hand(state, player)):
        if not pick.letter:
            raise Refused(say("sheet.paper_pick", player=player))
        return on_paper
    sheet, staffs = state.sheets[player], inventory.unplayed(state, player).staffs
    fitting = [
        (height, size)
        for number in numbers
        for place, (height, size) in staffs[number].notes.items()
        if pick.letter in ("", _letter(sheet.staff(number), place))
    ]
    chords = [height for height, size in fitting if size > 1 and as_chord]
    unseen = on_paper if sheet.from_picture else []
    return sorted(chords or [height for height, _ in fitting] or unseen)


def _letter(staff: Staff, place: int) -> str:
    return staff.letters[place] if staff.letters else _TREBLE[staff.notes[place][0] % 7]


def _which(command: Declare, pick: Pick, heights: list[int]) -> Question:
    def chosen(answer: Command) -> Command | None:
        if not isinstance(answer, Declare) or answer.player not in (None, command.player):
            return None
        narrowed = answer.pick and replace(answer.pick, letter=answer.pick.letter or pick.letter)
        return replace(command, note=answer.note, pick=narrowed, claims=answer.claims or command.claims)

    return Question(say("ask.which_letter", letter=pick.letter, notes=[*map(terms.position, heights)]), chosen)

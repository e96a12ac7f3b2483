"""Notes and claims: declaring, locking in, burning aloud, striking, and amending a scene just resolved."""

from dataclasses import replace
from typing import TypeVar

from assistant.games.commands import Number
from assistant.games.events import applied
from assistant.games.macguffin import inventory, picks, terms
from assistant.games.macguffin.claims import vet, well_formed, with_note
from assistant.games.macguffin.commands import UNSAID, Afterthought, Burn, Declare, Strike
from assistant.games.macguffin.events import Fact, LeftOut, Locked, NoteShown, Played, Practised, Withdrew
from assistant.games.macguffin.flow import reconsider
from assistant.games.macguffin.plays import DROPS, MARKS, Claim, Kind, Note, Objection, Play
from assistant.games.macguffin.prompts import not_now
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import Scene, State, Wait
from assistant.games.plan import Question, Refused, ask_who, confirm
from assistant.language.phrase import Command

Claiming = TypeVar("Claiming", Declare, Burn)


def declare(state: State, command: Declare) -> list[Fact]:
    """Aloud. While another player's phone is still choosing, the note is held like a lock."""
    player = command.player or state.turn
    if player and state.waiting is Wait.DIRECTOR and state.called:
        height = picks.resolved(state, player, command).note.height
        if height is not None:
            return [Practised({**(state.practice or {}), player: height})]
    if not player or not (state.bare or state.waiting is Wait.DECLARATION):
        raise not_now(state, say("refuse.no_notes"))
    if not command.player and player in state.choosing:
        # Nobody was called aloud, so it may as well be a speaker who is repeating or changing their own.
        raise ask_who(say("ask.whose"), lambda name: replace(command, player=name))
    shown, *left_out = _commit(state, player, command)
    still_choosing = state.phones.intersection(state.called) - {player}
    return [_held(shown) if still_choosing and player not in _face_up(state) else shown, *left_out]


def lock(state: State, seat: str, command: Declare) -> list[Fact]:
    """A declaration from a phone. It is checked now, and revealed with the others."""
    _check_secret_still(state, seat)
    shown, *left_out = _commit(state, seat, command)
    if refused := next((each for each in left_out if isinstance(each, LeftOut)), None):
        raise Refused(terms.left_out(refused))
    return [_held(shown)]


def withdraw(state: State, seat: str) -> list[Fact]:
    _check_secret_still(state, seat)
    if seat not in state.locks:
        raise Refused(say("refuse.no_lock"))
    return [Withdrew(seat)]


def _check_secret_still(state: State, seat: str) -> None:
    """A choice may be changed until anyone's is seen."""
    if not (state.bare or state.waiting in (Wait.CIRCLING, Wait.DECLARATION)):
        raise Refused(say("refuse.too_late" if state.scene.play(seat).note else "refuse.no_notes"))
    if seat in (face_up := _face_up(state)) or (face_up and seat in state.locks):
        raise Refused(say("refuse.too_late"))


def _face_up(state: State) -> list[str]:
    if state.bare:
        return list(state.scene.rounds[-1].scores)
    return [name for name, play in state.scene.plays.items() if play.note]


def _held(shown: Fact) -> Locked:
    if isinstance(shown, NoteShown):
        return Locked(shown.player, Play(Note(shown.height, place=shown.place, staff=shown.staff)))
    assert isinstance(shown, Played)
    return Locked(shown.player, shown.play)


def _commit(state: State, player: str, command: Declare) -> list[Fact]:
    """The note turned up, then whatever was left out."""
    _check_claims(state, command)
    if not state.bare:
        _check_cast(state, state.scene, player)
    elif player not in state.scene.rounds[-1].among or player not in state.available:
        raise not_now(state, say("refuse.not_in_round", player=player))
    command = picks.resolved(state, player, replace(command, player=player))
    return _show_note(state, player, command) if state.bare else _declared(state, player, command)


def _declared(state: State, player: str, command: Declare) -> list[Fact]:
    scene = state.scene
    claims = _complete(scene, _with_known_chord(state, player, command))
    play = with_note(scene.play(player), command.note)
    counted: list[LeftOut] = []
    if command.note.is_total:
        counted = [LeftOut(player, claim, Objection.IN_TOTAL) for claim in claims if claim.kind not in DROPS]
        claims = tuple(claim for claim in claims if claim.kind in DROPS)
    allowed, left_out = vet(state, scene, player, play, claims)
    play = replace(play, circled=allowed)
    _check_sheet(state, player, command, inventory.shortfall(state, scene, player, play))
    return [Played("declared", scene.number, player, play, allowed), *counted, *left_out]


def burn(state: State, command: Burn) -> list[Fact]:
    scene = _open_scene(state)
    _check_claims(state, command)
    player = command.player or (state.turn if state.waiting is Wait.DECLARATION else None)
    if player is None:
        raise ask_who(say("ask.who_burns"), lambda name: replace(command, player=name))
    _check_cast(state, scene, player)
    command, play = replace(command, player=player), scene.play(player)
    allowed, left_out = vet(state, scene, player, play, _complete(scene, command))
    if not allowed:
        raise Refused(terms.left_out(left_out[0]))
    played = Played("burned", scene.number, player, replace(play, aloud=play.aloud + allowed), allowed)
    if player in state.locks and not state.bare:  # the lock's marks are spoken for
        play = replace(state.locks[player], aloud=play.aloud)
    if not inventory.shortfall(state, scene, player, play):  # else it was overruled already
        lacking = inventory.shortfall(state, scene, player, replace(play, aloud=played.play.aloud))
        _check_sheet(state, player, command, lacking)
    return _with_consequences(state, scene, [played, *left_out])


def afterthought(state: State, command: Afterthought) -> list[Fact]:
    if state.locks or any(play.note for play in _open_scene(state).plays.values()):
        raise ask_who(say("ask.whose"), lambda name: Burn(command.claims, name))
    return burn(state, Burn(command.claims))


def strike(state: State, command: Strike) -> list[Fact]:
    scene = _open_scene(state)
    _check_cast(state, scene, command.player)
    strikes = [command]
    if command.kind is Kind.LIABILITY and command.target is None and not _strike(scene, command).claims:
        # "Otto's liability" is then the one that he owns, not one that he invoked.
        strikes = [Strike(rival, Kind.LIABILITY, command.player) for rival in scene.cast]
    struck: list[Fact] = [event for each in strikes if (event := _strike(scene, each)).claims]
    if not struck:
        raise Refused(say("refuse.not_claimed", player=command.player, claim=terms.aimed(command.name, command.target)))
    return _with_consequences(state, scene, struck)


def _strike(scene: Scene, command: Strike) -> Played:
    play = scene.play(command.player)
    struck: list[Claim] = []

    def without(claims: tuple[Claim, ...]) -> tuple[Claim, ...]:
        kept = []
        for claim in claims:
            lost = claim.count if claim.name == command.name and command.target in (None, claim.target) else 0
            if command.count and command.count > 0 and claim.kind in MARKS:
                lost = min(lost, command.count - sum(each.count for each in struck))
            if lost:
                struck.append(replace(claim, count=lost, places=claim.places[claim.count - lost :]))
            if lost < claim.count:
                kept.append(replace(claim, count=claim.count - lost, places=claim.places[: claim.count - lost]))
        return tuple(kept)

    play = replace(play, aloud=without(play.aloud), circled=without(play.circled))
    return Played("struck", scene.number, command.player, play, tuple(struck))


def _show_note(state: State, player: str, command: Declare) -> list[Fact]:
    note = command.note
    if note.is_total:
        raise not_now(state, say("refuse.not_a_total"))
    _check_sheet(state, player, command, inventory.bare_shortfall(state, player, note.height, note))
    left_out = [LeftOut(player, claim, Objection.BARE_NOTE) for claim in command.claims[:1]]
    return [NoteShown(player, note.height, note.place, note.staff), *left_out]


def _check_claims(state: State, command: Claiming) -> None:
    """A phone sends claims as data, and so can send some that no phrase makes."""
    empty = isinstance(command, Burn) and not command.claims
    if empty or not all(well_formed(state, claim) for claim in command.claims):
        raise Refused(say("refuse.no_such_claim"))


def _check_sheet(state: State, player: str, command: Claiming, shortfall: str) -> None:
    """A picture may have been misread, so its owner is asked, and never refused."""
    if not shortfall or command.overruling:
        return
    insisted = replace(command, overruling=True)
    if state.sheets[player].from_picture:
        raise confirm(say("ask.on_the_page", player=player), insisted)
    raise Refused(shortfall, overruled=insisted)


def _with_known_chord(state: State, player: str, command: Declare) -> Declare:
    staff, unsized = state.staff_of(state.scene), Claim(Kind.CHORD, UNSAID)
    if unsized not in command.claims or player not in state.sheets or not staff or command.overruling:
        return command
    left = inventory.before_playing(state, state.scene, player).staffs[staff]
    if not (sizes := left.chords(command.note.height)):
        _check_sheet(state, player, command, say("sheet.no_chord", player=player, note=terms.note(command.note)))
    return replace(command, claims=tuple(Claim(Kind.CHORD, sizes[-1]) if c == unsized else c for c in command.claims))


def _open_scene(state: State) -> Scene:
    """The scene in play or, until the next one starts, the one just resolved."""
    scene = state.last_started
    if not scene:
        raise not_now(state, say("refuse.no_scene"))
    if scene.entry.interlude:
        raise Refused(say("refuse.interlude"))
    return scene


def _check_cast(state: State, scene: Scene, player: str) -> None:
    if player not in scene.cast or player in state.gone:
        raise Refused(say("refuse.was_not_cast" if scene.outcome else "refuse.not_cast", player=player))


def _complete(scene: Scene, command: Claiming) -> tuple[Claim, ...]:
    """The command's claims, each drop with its target and each chord with its size. Asks for what is missing."""
    rivals = [name for name in scene.cast if name != command.player]
    claims = tuple(
        replace(claim, target=rivals[0]) if claim.kind in DROPS and not claim.target and len(rivals) == 1 else claim
        for claim in command.claims
    )
    gap = next((c for c in claims if c.count == UNSAID or (c.kind in DROPS and not c.target)), None)
    if gap is None:
        return claims

    def filled(whole: Claim) -> Command:
        return replace(command, claims=tuple(whole if claim is gap else claim for claim in claims))

    def sized(answer: Command) -> Command | None:
        return filled(Claim(Kind.CHORD, answer.value)) if isinstance(answer, Number) and answer.value > 1 else None

    if gap.count == UNSAID:
        raise Question(say("ask.chord_size"), sized)
    raise ask_who(say("ask.on_whom", claim=terms.claim(gap)), lambda name: filled(replace(gap, target=name)))


def _with_consequences(state: State, scene: Scene, events: list[Fact]) -> list[Fact]:
    if not scene.outcome:
        return events
    state = applied(state, events)
    return [*events, reconsider(state, state.find(scene.number) or scene)]

"""Notes and claims: declaring, burning aloud, striking, and amending a scene just resolved."""

from dataclasses import replace
from typing import TypeVar

from assistant.games.commands import Number
from assistant.games.events import applied
from assistant.games.macguffin import inventory, terms
from assistant.games.macguffin.claims import vet
from assistant.games.macguffin.commands import UNSAID, Afterthought, Burn, Declare, Strike
from assistant.games.macguffin.events import Fact, LeftOut, Locked, NoteShown, Played, Practised
from assistant.games.macguffin.flow import reconsider
from assistant.games.macguffin.prompts import not_now
from assistant.games.macguffin.state import (
    DROPS,
    MARKS,
    Claim,
    Kind,
    Objection,
    Play,
    Scene,
    State,
    Wait,
)
from assistant.games.plan import Question, Refused, ask_who
from assistant.language.phrase import Command

Claiming = TypeVar("Claiming", Declare, Burn)


def declare(state: State, command: Declare) -> list[Fact]:
    if state.waiting in (Wait.TIEBREAK, Wait.BID):
        return _show_note(state, command)
    if state.waiting is Wait.DIRECTOR and state.called and command.note.height is not None:
        return [Practised({**(state.practice or {}), command.player or state.called[0]: command.note.height})]
    if state.waiting is not Wait.DECLARATION:
        raise not_now(state, "No notes now.")
    return _declared(state, command.player or state.called[0], command)


def lock(state: State, seat: str, command: Declare) -> list[Fact]:
    """A declaration from a phone. It is checked now, and revealed with the others."""
    command = replace(command, player=seat)
    if state.waiting is Wait.CIRCLING:
        played, *left_out = _declared(state, seat, command)
        assert isinstance(played, Played)
        if refused := next((each for each in left_out if isinstance(each, LeftOut)), None):
            raise Refused(terms.left_out(refused))
        return [Locked(seat, played.play)]
    if state.waiting in (Wait.TIEBREAK, Wait.BID) and seat not in state.scene.rounds[-1].scores:
        _show_note(state, command)
        return [Locked(seat, Play(command.note))]
    if seat not in state.called:
        raise Refused("Too late: the notes are up.")
    return declare(state, command)


def _declared(state: State, player: str, command: Declare) -> list[Fact]:
    scene = state.scene
    _check_cast(state, scene, player)
    claims = _complete(scene, _with_known_chord(state, replace(command, player=player)))
    play = Play(command.note, scene.play(player).aloud)
    counted: list[LeftOut] = []
    if command.note.is_total:
        counted = [LeftOut(player, claim, Objection.IN_TOTAL) for claim in claims if claim.kind not in DROPS]
        claims, play = _only_drops(claims), replace(play, aloud=_only_drops(play.aloud))
    allowed, left_out = vet(state, scene, player, play, claims)
    _check_sheet(command, inventory.shortfall(state, scene, player, replace(play, circled=allowed)))
    return [
        Played("declared", scene.number, player, replace(play, circled=allowed), allowed),
        *counted,
        *left_out,
    ]


def burn(state: State, command: Burn) -> list[Fact]:
    scene = _open_scene(state)
    player = command.player or (state.called[0] if state.waiting is Wait.DECLARATION else None)
    if player is None:
        raise ask_who("Who burns?", lambda name: replace(command, player=name))
    _check_cast(state, scene, player)
    play = scene.play(player)
    allowed, left_out = vet(state, scene, player, play, _complete(scene, replace(command, player=player)))
    if not allowed:
        raise Refused(terms.left_out(left_out[0]))
    played = Played("burned", scene.number, player, replace(play, aloud=play.aloud + allowed), allowed)
    if not inventory.shortfall(state, scene, player, play):  # else it was overruled already
        _check_sheet(command, inventory.shortfall(state, scene, player, played.play))
    return _with_consequences(state, scene, [played, *left_out])


def afterthought(state: State, command: Afterthought) -> list[Fact]:
    if any(play.note for play in _open_scene(state).plays.values()):
        raise ask_who("Whose is that?", lambda name: Burn(command.claims, name))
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
        raise Refused(f"{command.player} claimed no {command.name}{terms.on(command.target)}.")
    return _with_consequences(state, scene, struck)


def _strike(scene: Scene, command: Strike) -> Played:
    play = scene.play(command.player)
    struck: list[Claim] = []

    def without(claims: tuple[Claim, ...]) -> tuple[Claim, ...]:
        kept = []
        for claim in claims:
            lost = claim.count if claim.name == command.name and command.target in (None, claim.target) else 0
            if command.count and claim.kind in MARKS:
                lost = min(lost, command.count - sum(each.count for each in struck))
            if lost:
                struck.append(replace(claim, count=lost))
            if lost < claim.count:
                kept.append(replace(claim, count=claim.count - lost))
        return tuple(kept)

    play = replace(play, aloud=without(play.aloud), circled=without(play.circled))
    return Played("struck", scene.number, command.player, play, tuple(struck))


def _show_note(state: State, command: Declare) -> list[Fact]:
    player = command.player or state.called[0]
    if player not in state.scene.rounds[-1].among or player in state.gone:
        raise not_now(state, f"{player} isn't in this one.")
    if command.note.is_total:
        raise not_now(state, "A bare note, not a total.")
    _check_sheet(command, inventory.bare_shortfall(state, player, command.note.height))
    left_out = [LeftOut(player, claim, Objection.BARE_NOTE) for claim in command.claims[:1]]
    return [NoteShown(player, command.note.height), *left_out]


def _check_sheet(command: Claiming, shortfall: str) -> None:
    if shortfall and not command.overruling:
        raise Refused(shortfall, overruled=replace(command, overruling=True))


def _with_known_chord(state: State, command: Declare) -> Declare:
    staff, unsized = state.staff_of(state.scene), Claim(Kind.CHORD, UNSAID)
    if unsized not in command.claims or command.player not in state.sheets or not staff or command.overruling:
        return command
    left = inventory.before_playing(state, state.scene, str(command.player)).staffs[staff]
    sizes = left.chords(command.note.height)
    _check_sheet(command, "" if sizes else f"{command.player} has no chord on {terms.note(command.note)}.")
    return replace(command, claims=tuple(Claim(Kind.CHORD, sizes[-1]) if c == unsized else c for c in command.claims))


def _open_scene(state: State) -> Scene:
    """The scene in play or, until the next one starts, the one just resolved."""
    scene = state.last_started
    if not scene:
        raise not_now(state, "No scene is running.")
    if scene.entry.interlude:
        raise Refused("Nothing burns in an interlude.")
    return scene


def _check_cast(state: State, scene: Scene, player: str) -> None:
    if player not in scene.cast or player in state.gone:
        raise Refused(f"{player} {'was' if scene.outcome else 'is'}n't in this scene.")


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
        raise Question("How many notes in the chord?", sized)
    raise ask_who(f"{terms.claim(gap).capitalize()} on whom?", lambda name: filled(replace(gap, target=name)))


def _only_drops(claims: tuple[Claim, ...]) -> tuple[Claim, ...]:
    return tuple(claim for claim in claims if claim.kind in DROPS)


def _with_consequences(state: State, scene: Scene, events: list[Fact]) -> list[Fact]:
    if not scene.outcome:
        return events
    state = applied(state, events)
    return [*events, reconsider(state, state.find(scene.number) or scene)]

"""What is said as things happen."""

from collections.abc import Sequence
from itertools import starmap

from assistant.games.events import Event, one_by_one
from assistant.games.macguffin import commands as c
from assistant.games.macguffin import events as e
from assistant.games.macguffin import explain, scoring, terms
from assistant.games.macguffin.prompts import calling, prompt
from assistant.games.macguffin.script import DENOUEMENT, Place
from assistant.games.macguffin.state import DROPS, Means, Phase, Round, Scene, Stake, State, Wait
from assistant.language.phrase import Command
from assistant.language.speech import Reply
from assistant.language.words import capital, listed, number, sentences


def report(before: State, events: Sequence[Event[State]], after: State) -> str:
    said = starmap(_line, one_by_one(before, events))
    return Reply(*dict.fromkeys(said), prompt=_what_next(events, after))


def _line(before: State, event: Event[State], state: State) -> str:
    scene = state.scene
    match event:
        case e.Began(players):
            return f"MacGuffin, with {listed(players)}."
        case e.SheetGiven(player, sheet):
            if not sheet:
                return f"{player} plays from paper."
            return f"{player} plays {sheet.title}{', from my printed sheet' * sheet.laid_out}."
        case e.Practised(tops):
            if not tops:
                return "Let's practise. Count from the bottom: line one, space one, up to line five, then above one."
            named = ((name, height) for name, height in tops.items() if (before.practice or {}).get(name) != height)
            return sentences(*(_practised(state, name, height) for name, height in named))
        case e.Skipped():
            return "Straight to the Denouement."
        case e.Arrived(_, city, staff):
            return f"{city or 'Parts unknown'}, staff {number(staff)}."
        case e.TollAnswered(player, pays):
            return _toll(before, player) if pays else f"{player} sits out."
        case e.TollTaken(players):
            paper = [name for name in players if name not in state.sheets]
            late = f"{listed(paper)}, you're late: burn your top note, unless it's your last." * bool(paper)
            return sentences(*(_toll(before, name) for name in players if name in state.sheets), late)
        case e.CastChosen(cast) if scene.phase is not Phase.PREPARING and set(cast) - set(before.scene.cast):
            return f"{listed(name for name in cast if name not in before.scene.cast)} steps in."
        case e.DirectorChosen(director, by_lot) if scene.number in ("1.1", DENOUEMENT):
            return f"{director} directs{', by lot' if by_lot else ''}."
        case e.SceneStarted():
            return explain.introduction(state)
        case e.Revealed():
            return "Sheets up."
        case e.Played():
            return _played(state, event)
        case e.LeftOut():
            return terms.left_out(event)
        case e.NegationAnswered(player, negates):
            return f"{player} negates." if negates else "It stands."
        case e.RoundHeld(held):
            return _round(before.scene, held)
        case e.NoteShown(player, height):
            return f"{player}, {terms.position(height)}."
        case e.Placed(player, place) if place is not Place.FIRST:
            return f"{player}, {place.value}."
        case e.Settled():
            return _settled(before, event, state)
        case e.TakenBack():
            return "That changes the placings, so I take back what followed."
        case e.Corrected(player, what):
            value = number(getattr(state.standing(player), what))
            return f"{player}'s {'Desire' if what == 'desire' else what} is {value}."
        case e.PlayerLeft(player):
            return f"{player} walks into the fog."
        case e.Ended():
            return explain.ending(state)
    return ""


def _practised(state: State, player: str, height: int) -> str:
    top = state.first_top_notes.get(player, height)
    correction = f"But I see {terms.position(top)} on your sheet." * (top != height)
    return sentences(f"{capital(terms.position(height))} is worth {number(height)}.", correction)


def _toll(before: State, player: str) -> str:
    staff = before.staff_of(before.scene)
    if player not in before.sheets or not staff:
        return f"{player} pays."
    return f"{player} pays {terms.position(before.sheets[player].staff(staff).top)}."


def _played(state: State, event: e.Played) -> str:
    scene = state.find(event.scene)
    assert scene
    claims = listed(map(terms.claim, event.claims))
    if event.how == "struck":
        return f"Struck, and back on {event.player}'s sheet: {claims}."
    if event.how == "burned":
        return f"{event.player} burns {claims}."
    lost: dict[str | None, int] = {}
    for claim in event.claims:
        if claim.kind in DROPS:
            lost[claim.target] = lost.get(claim.target, 0) + scoring.worth(scene, claim)
    drops = listed(f"{number(amount)} off {target}" for target, amount in lost.items())
    own = f"{event.player}, {terms.score(scoring.bumped(scene, event.player))}."
    return sentences(own, f"{capital(drops)}." if lost else "")


def _round(scene: Scene, held: Round) -> str:
    if held.means is not Means.NOTES:
        return explain.tie(held)
    if held.stake is Stake.BID:
        return "Bid one note to direct."
    if any(earlier.stake is held.stake and earlier.among == held.among for earlier in scene.rounds):
        return "Tied again. Another note."
    where = " in Desire" if held.stake in (Stake.CAST, Stake.GAME) else ""
    return f"{listed(held.among)} tie{where}. One note each."


def _settled(before: State, event: e.Settled, state: State) -> str:
    scene, earlier, outcome = state.find(event.scene), before.find(event.scene), event.outcome
    assert scene
    assert earlier
    winner, desire = outcome.winner, number(outcome.desire)
    if scene.entry.interlude:
        return f"{winner} gains {desire} Desire."
    changed = [name for name in state.players if state.standing(name).liability != before.standing(name).liability]
    demons = [_liability(before, name, state) for name in changed]
    total = outcome.totals[winner]
    margin = "" if total is None or scene.verdict else f" on {number(total)}"
    if earlier.outcome:
        return sentences(f"{winner} still wins{margin}.", *demons)
    if scene.number == DENOUEMENT:
        sums = "" if scene.verdict else explain.arithmetic(scene, reversed(outcome.ranking))
        return sentences(sums, f"{winner} takes the Showdown, and {desire} Desire.")
    return sentences(f"{winner} wins{margin}, for {desire} Desire.", *demons)


def _liability(before: State, player: str, state: State) -> str:
    standing = state.standing(player)
    newly_impaired = standing.impaired and not before.standing(player).impaired
    return f"{player}'s liability, {number(standing.liability)}{': impaired' if newly_impaired else ''}."


def _what_next(events: Sequence[Event[State]], state: State) -> str:
    if isinstance(events[0], e.Locked) and len(events) == 2:
        return ""
    opened = any(isinstance(event, e.SceneOpened) for event in events)
    if state.waiting is Wait.START and opened:
        scene = state.scene
        if scene.entry.interlude:
            return f"Next, {scene.director} alone."
        return f"Next, {explain.cast(state)}."
    if state.waiting is Wait.START and state.scene.number == DENOUEMENT and isinstance(events[0], e.NoteShown):
        return sentences("For Experience, ask what you won.", prompt(state))
    if state.waiting is Wait.START and not isinstance(events[0], e.Played | e.Corrected):
        return prompt(state)
    if calling(state) or state.waiting is Wait.DESTINATION or isinstance(events[0], e.NarrationEnded):
        return prompt(state)
    return ""


def recall(event: Event[State]) -> str:
    match event:
        case e.Played(how, _, player):
            return f"{player}'s " + {"declared": "note", "burned": "burn", "struck": "struck claim"}[how]
        case e.NoteShown(player) | e.Locked(player):
            return f"{player}'s note"
        case e.SheetGiven(player):
            return f"{player}'s sheet"
        case e.TollAnswered(player):
            return f"{player}'s toll"
        case e.NegationAnswered(player):
            return f"{player}'s choice"
        case e.PlayerLeft(player):
            return f"{player}'s leaving"
    return {
        e.DirectorChosen: "the Director",
        e.Arrived: "the city",
        e.Practised: "the practice note",
        e.Skipped: "the skip",
        e.SceneStarted: "the scene's start",
        e.NarrationEnded: "the scene's end",
        e.Revealed: "the roll call",
        e.Corrected: "the correction",
    }.get(type(event), "the verdict")


def read_back(command: Command) -> str:
    match command:
        case c.Declare(note, player, claims):
            return ", ".join(filter(None, [player, terms.note(note), *map(terms.claim, claims)]))
        case c.Burn(claims, player):
            return f"{f'{player} burns' if player else 'burn'} {listed(map(terms.claim, claims))}"
        case c.Afterthought(claims):
            return listed(map(terms.claim, claims))
        case c.Direct(players):
            return f"{listed(players, 'or')} directs" if players else ""
        case c.StartIn(city):
            return f"start in {city or 'parts unknown'}"
        case c.Travel(city, staff):
            which = f", {'open ' * staff.among_open}staff {number(staff.number)}" if staff else ""
            return f"{city or 'parts unknown'}{which}"
        case c.Strike(player, _, target):
            return f"strike {player}'s {command.name}{terms.on(target)}"
        case c.Negate(negates):
            return "negate" if negates else "let it stand"
        case c.Verdict(place, player):
            return f"{player} wins" if place is Place.FIRST else f"{player} came {place.value}"
        case c.Toll(pays, player):
            return f"{player or 'you'} will {'pay' if pays else 'sit out'}"
        case c.Correct(what, player, value):
            return f"set {player}'s {what} to {number(value)}"
        case c.Adjust(what, player, by):
            return f"{player}'s {what} {'up' if by > 0 else 'down'} by {number(abs(by))}"
        case c.StartShowdown():
            return "Showdown"
    return ""

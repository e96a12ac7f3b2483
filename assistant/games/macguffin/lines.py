"""What is said as things happen."""

from collections import Counter
from collections.abc import Sequence

from assistant.games import story
from assistant.games.events import Event, one_by_one
from assistant.games.macguffin import balance, casting, explain, inventory, plot, scoring, situations, terms
from assistant.games.macguffin import events as e
from assistant.games.macguffin.plays import DROPS, Kind
from assistant.games.macguffin.prompts import cue
from assistant.games.macguffin.script import DENOUEMENT, Place
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import Blank, Means, Phase, Round, Scene, Stake, State, Wait
from assistant.language.speech import Reply
from assistant.sheets import troupe
from assistant.sheets.sheet import Sheet


def report(before: State, events: Sequence[Event[State]], after: State) -> str:
    while_circling = isinstance(events[0], e.Locked | e.Withdrew) and before.waiting is Wait.CIRCLING
    if len(events) == 2 and (while_circling or isinstance(events[0], e.SheetMended)):
        return ""  # done on a phone, and nothing followed
    said = [
        _sheets(before, events, after) if isinstance(event, e.SheetGiven) else _line(earlier, event, later)
        for earlier, event, later in one_by_one(before, events)
        if not _opened_at_once(event, events)
    ]
    return Reply(*dict.fromkeys(said), prompt=_what_next(before, events, after))


def _opened_at_once(event: Event[State], events: Sequence[Event[State]]) -> bool:
    """Such a lock needs no word of its own."""
    return isinstance(event, e.Locked) and any(isinstance(each, e.Played | e.NoteShown | e.Revealed) for each in events)


def _line(before: State, event: Event[State], state: State) -> str:
    scene = state.scene
    match event:
        case e.Began(players):
            return say("began", players=players)
        case e.Practised(tops) if tops is not None:
            named = ((name, height) for name, height in tops.items() if (before.practice or {}).get(name) != height)
            return Reply(*(_practised(state, *each) for each in named)) if tops else say("practice.begin")
        case e.Skipped():
            return say("skipped")
        case e.Arrived(number, city, staff):
            return say("arrived.first" if number == "1.1" else "arrived.next", city=terms.city(city), staff=staff)
        case e.TollAnswered(player, pays):
            return Reply(_toll(before, player) if pays else say("toll.sits_out", player=player), _mishap(before, state))
        case e.TollTaken(players):
            paper = [name for name in players if name not in state.sheets]
            paid_up = [_toll(before, name) for name in players if name in state.sheets]
            return Reply(*paid_up, say("toll.last", players=paper) if paper else "", say("toll.last_mishap"))
        case e.CastChosen(cast) if scene.phase is not Phase.PREPARING and set(cast) - set(before.scene.cast):
            return say("seat.steps_in", players=[name for name in cast if name not in before.scene.cast])
        case e.DirectorChosen(director, by_lot) if scene.number in ("1.1", DENOUEMENT) or before.scene.director:
            return say("directs_by_lot" if by_lot else "directs", player=director)
        case e.SceneStarted():
            return explain.introduction(state, in_full=False)
        case e.Revealed():
            return say("sheets_up")
        case e.Locked(player):
            return say("lock.in", player=player)
        case e.Withdrew(player):
            return say("lock.withdrawn", player=player)
        case e.Played():
            return Reply(_played(state, event), _demons(before, event), _out_of_notes(before, event.player, state))
        case e.LeftOut():
            return terms.left_out(event)
        case e.NegationAnswered(player, negates):
            return say("negates" if negates else "stands", player=player)
        case e.RoundHeld(held):
            return _round(before.scene, held)
        case e.NoteShown(player, height):
            return Reply(say("shown", player=player, note=terms.position(height)), _out_of_notes(before, player, state))
        case e.Placed(player, place) if place is not Place.FIRST:
            return say("placed", player=player, place=place.value)
        case e.Settled():
            return _settled(before, event, state)
        case e.TakenBack():
            return say("taken_back")
        case e.Corrected(player, what):
            return say(f"corrected.{what}", player=player, value=getattr(state.standing(player), what))
        case e.Ended():
            return explain.ending(state)
    return _aside(before, event, state)


def _aside(before: State, event: Event[State], state: State) -> str:
    """The story, the seats and the house rules."""
    match event:
        case story.AnswerGiven(text, number):
            return plot.told(number, text, state)
        case story.NoteTaken(text) | story.NoteReworded(text):
            return say("story.noted", text=text) if text else say("story.note_removed")
        case story.TraitGiven(text, player, trait):
            return say(f"trait.{trait}", player=player, text=text)
        case e.BlanksLeft(blanks):
            return _advice(before.blanks, blanks) if blanks else say("making.done")
        case e.PlayerLeft(player):
            return say("seat.left", player=player)
        case e.PlayerJoined(player):
            return say("seat.joined", player=player)
        case e.Entered(players):
            return say("seat.entered", players=players)
        case e.Stepped(player, out) if out or state.scene.phase is Phase.PREPARING or player not in before.scene.away:
            return say("seat.out" if out else "seat.back", player=player)
        case e.GenreChosen():
            return say("house.genre")
        case e.LyricsAllowed(on):
            return say("house.lyrics" if state.lyrics else "house.wordless" if on else "house.no_lyrics")
    return ""


def _advice(before: Sequence[Blank], blanks: Sequence[Blank]) -> str:
    """Once for each trait, as the first player is asked for it."""
    trait = blanks[0].trait
    return "" if before and before[0].trait == trait else say(f"making.advice.{trait}")


def _sheets(before: State, events: Sequence[Event[State]], state: State) -> str:
    """All at once, since a quick game deals them so."""
    given = {event.player: event.sheet for event in events if isinstance(event, e.SheetGiven)}
    dealt = [player for player, sheet in given.items() if sheet and troupe.role(sheet)]
    said = [_sheet(player, sheet) for player, sheet in given.items() if player not in dealt]
    if dealt:
        said.append(say("sheet.meet", player=dealt[0]))
    if given and (mismatch := balance.mismatch(state)) and given.keys() & set(mismatch[:2]):
        said.append(say("sheet.unequal", strong=mismatch[0], weak=mismatch[1], edge=mismatch[2]))
    if state.ready_made and not before.ready_made:
        said.append(say("sheet.three_ways"))
    return Reply(*said)


def _sheet(player: str, sheet: Sheet | None) -> str:
    if not sheet:
        return say("sheet.to_paper", player=player)
    return say("sheet.laid_out" if sheet.laid_out else "sheet.given", player=player, title=sheet.title)


def _practised(state: State, player: str, height: int) -> str:
    top = state.first_top_notes.get(player, height)
    correction = say("practice.but", note=terms.position(top)) if top != height else ""
    return Reply(say("practice.worth", note=terms.position(height), height=height), correction)


def _toll(before: State, player: str) -> str:
    staff = before.staff_of(before.scene)
    if player not in before.sheets or not staff:
        return say("toll.pays", player=player)
    return say("toll.pays_note", player=player, note=terms.position(before.sheets[player].staff(staff).top))


def _mishap(before: State, state: State) -> str:
    """Asked for once everyone has answered, so that nobody is called in the middle of it."""
    tolls = state.scene.tolls
    if tolls.keys() == before.scene.tolls.keys() or not tolls.keys() >= set(casting.latecomers(state)):
        return ""
    return say("toll.mishap", players=[name for name in tolls if tolls[name]] or list(tolls))


def _played(state: State, event: e.Played) -> str:
    scene, player = state.find(event.scene), event.player
    assert scene
    claims = [terms.claim(claim) for claim in event.claims]
    if event.how == "struck":
        return say("struck", player=player, claims=claims)
    if event.how == "burned":
        return say("burned", player=player, claims=claims)
    lost: Counter[str | None] = Counter()
    for claim in event.claims:
        if claim.kind in DROPS:
            lost[claim.target] += scoring.worth(scene, claim)
    drops = [say("term.off", amount=amount, target=target) for target, amount in lost.items()]
    bumped, total = scoring.bumped(scene, player), scoring.totals(scene, negated=False)[player]
    key = "declared" if total == bumped else "declared_dropped"
    own = say(key, player=player, total=terms.score(bumped), left=terms.score(total))
    return Reply(own, say("dropped", drops=drops) if drops else "")


def _demons(before: State, event: e.Played) -> str:
    """Each is named as it is first invoked in a scene."""
    scene = before.find(event.scene)
    assert scene
    invoked = [claim.target for claim in event.claims if claim.kind is Kind.LIABILITY and claim.target]
    demons = {name: plot.trait(before, name, "liability") for name in invoked if not scoring.invoked(scene, name)}
    return Reply(*(say("demon.invoked", player=name, demon=demon) for name, demon in demons.items() if demon))


def _out_of_notes(before: State, player: str, state: State) -> str:
    staff = state.staff_of(state.scene)
    if player not in state.sheets or not staff or inventory.Inventory(state, player).staffs[staff].notes:
        return ""
    return say("last_note", player=player) if inventory.Inventory(before, player).staffs[staff].notes else ""


def _round(scene: Scene, held: Round) -> str:
    if held.means is not Means.NOTES:
        return explain.tie(held)
    if held.stake is Stake.BID:
        return say("tie.bid")
    if any(earlier.stake is held.stake and earlier.among == held.among for earlier in scene.rounds):
        return say("tie.again")
    return Reply(_tied(scene, held), say("tie.secret"))


def _tied(scene: Scene, held: Round) -> str:
    """A tie below the winner says what it is for, since it would sound like one for the scene."""
    if held.stake is not Stake.SCENE:
        return say("tie.in_desire", players=held.among)
    totals = scoring.totals(scene, bool(scene.negates))
    level, place = totals.get(held.among[0]), scene.entry.also_decides
    if place and level is not None and any(total is not None and total > level for total in totals.values()):
        return say("tie.for_place", players=held.among, place=place.value)
    return say("tie.level", players=held.among)


def _settled(before: State, event: e.Settled, state: State) -> str:
    scene, earlier, outcome = state.find(event.scene), before.find(event.scene), event.outcome
    assert scene
    assert earlier
    facts = {"player": outcome.winner, "desire": outcome.desire, "total": outcome.totals.get(outcome.winner)}
    if scene.entry.interlude:
        return say("result.interlude", **facts)
    how = "by_verdict" if facts["total"] is None or scene.verdict else "on_total"
    changed = [name for name in state.players if state.standing(name).liability != before.standing(name).liability]
    demons = [_liability(before, name, state) for name in changed]
    if earlier.outcome:
        return Reply(say(f"result.still.{how}", **facts), *demons)
    if scene.number == DENOUEMENT:
        beaten = [] if scene.verdict else reversed(outcome.ranking[1:])
        climb = [say("declared", player=name, total=terms.score(outcome.totals[name])) for name in beaten]
        return Reply(say("result.after_drops") if climb else "", *climb, say(f"result.showdown.{how}", **facts))
    remarks = [say(f"situation.{each.turn}", player=each.player) for each in situations.of(state, scene)[:1]]
    return Reply(say(f"result.{how}", **facts), *remarks, *demons, say("result.tell", player=outcome.winner))


def _liability(before: State, player: str, state: State) -> str:
    standing = state.standing(player)
    if not standing.impaired or before.standing(player).impaired:
        return say("demon.grows", player=player, size=standing.liability)
    asset = plot.trait(state, player, "asset")
    return say("demon.takes_asset" if asset else "demon.impairs", player=player, size=standing.liability, asset=asset)


def _what_next(before: State, events: Sequence[Event[State]], state: State) -> str:
    scene = state.scene
    if all(isinstance(event, story.StoryEvent) for event in events) and not (state.called or state.blanks):
        return ""  # a table that is telling its story is not hurried on
    news = not before.scenes or (before.waiting, before.scene.number) != (state.waiting, scene.number)
    if state.waiting is not Wait.START or state.blanks:
        return cue(state, news)
    if before.waiting is Wait.TIEBREAK or any(isinstance(event, e.SceneOpened) for event in events):
        if scene.entry.interlude:
            return say("next.alone", player=scene.director)
        return say("next.everyone") if scene.cast == state.present else say("next.cast", cast=explain.cast(state))
    if isinstance(events[0], e.Arrived):
        return say("cue.start")
    if news and scene.number == DENOUEMENT:
        return Reply(explain.motivations(state), prompt=cue(state))
    return cue(state) if news or before.blanks else ""

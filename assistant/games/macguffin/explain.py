"""The longer speeches: introductions, arithmetic, the ending, and the reasons for a result."""

from collections.abc import Iterable

from assistant.games.macguffin import plot, scoring, terms
from assistant.games.macguffin.plays import Kind
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import Means, Round, Scene, Stake, State, Wait
from assistant.language.speech import Reply


def question(state: State, scene: Scene | None = None) -> str:
    return plot.question(state, (scene or state.scene).number)


def cast(state: State) -> str:
    playing = state.scene.cast
    absent = [name for name in state.present if name not in playing]
    if not absent:
        return say("cast.everyone")
    return say("cast.all_but", players=absent) if len(absent) + 1 < len(playing) else say("term.list", items=playing)


def introduction(state: State, in_full: bool = True) -> str:
    """Without `in_full` it leaves out what the table has just heard: the city, and a cast that was announced."""
    scene, director = state.scene, state.scene.director
    city = state.city if in_full or scene.entry.opens_locale else None
    title = say("intro.title_city" if city else "intro.title", scene=terms.scene(scene.number), city=city)
    who = ""
    if director and scene.entry.interlude:
        who = say("intro.alone", director=director)
    elif director:
        named = in_full or scene.cast != state.present or scene.number == "1.1"
        who = say("intro.cast" if named else "intro.director", cast=cast(state), director=director)
    return Reply(title, question(state), who, say("intro.stake", desire=scene.entry.desire))


def motivations(state: State) -> str:
    """Before the Showdown, where each has to be narrated."""
    known = [(name, text) for name in state.present if (text := plot.trait(state, name, "motivation"))]
    reminder = say("showdown.motives" if known else "showdown.no_motives")
    return Reply(
        say("showdown.experience"), reminder, *(say("showdown.motive", player=name, text=text) for name, text in known)
    )


def arithmetic(scene: Scene, players: Iterable[str]) -> str:
    return Reply(*(_sum(scene, player) for player in players))


def _sum(scene: Scene, player: str) -> str:
    negated = bool(scene.outcome.negated if scene.outcome else scene.negates)
    note, total = scene.play(player).note, scoring.totals(scene, negated)[player]
    if note is None or total is None:
        return say("why.no_note", player=player)
    steps = [say("why.bump", amount=term.amount, claim=term.claim.name) for term in scoring.bumps(scene, player)]
    for term in scoring.drops(scene, player, negated):
        key = (
            "why.liability"
            if term.claim.kind is Kind.LIABILITY
            else "why.drops"
            if term.claim.count > 1
            else "why.drop"
        )
        steps.append(say(key, amount=term.amount, rival=term.by, claim=term.claim.name))
    if not steps:
        return say("why.bare", player=player, total=total)
    return say("why.sum", player=player, note=terms.score(note.height), steps=terms.run(steps), total=total)


def tie(held: Round) -> str:
    if held.means is Means.NOTES:
        shown = [say("term.pair", name=name, value=terms.position(height)) for name, height in held.scores.items()]
        return say("why.bids" if held.stake is Stake.BID else "why.tiebreak", shown=terms.run(shown)) if shown else ""
    return say(f"tie.by_{held.means}", player=max(held.among, key=lambda name: held.scores[name] or 0))


def ending(state: State, again: bool = False) -> str:
    assert state.ending
    winner, damaged, dead = state.ending.winner, state.ending.damaged, state.ending.dead
    demon = plot.trait(state, damaged, "liability")
    return Reply(
        say("ending.dead" if dead[1:] else "ending.one_dead", players=dead) if dead else "",
        say("ending.ruined" if demon else "ending.damaged", player=damaged, demon=demon),
        say("ending.winner", player=winner, thing=plot.thing(state), desire=state.standing(winner).desire),
        "" if again else say("ending.tell", player=winner),
    )


def score(state: State) -> str:
    desires = {name: state.standing(name).desire for name in (*state.present, *state.arriving)}
    ranked = sorted(desires.items(), key=lambda each: -each[1])
    return say("standing.desires", scores=terms.run(say("term.pair", name=n, value=desire) for n, desire in ranked))


def why(state: State) -> str:
    scene = state.scene
    if state.waiting is Wait.NEGATION:
        return Reply(arithmetic(scene, scene.cast), say("why.may_negate", player=scene.leader))
    if state.waiting is Wait.TIEBREAK and not scene.outcome:
        in_scene = scene.rounds[-1].stake is Stake.SCENE
        tied = [name for name in scene.rounds[-1].among if name in scene.cast]
        return Reply(arithmetic(scene, tied) if in_scene else score(state), say("why.tie"))
    contest = state.last_contest
    if not contest or not contest.outcome:
        return say("standing.no_result")
    outcome = contest.outcome
    reasons: list[str] = [say("why.verdict", player=outcome.winner)]
    if not contest.verdict:
        reasons = [arithmetic(contest, outcome.ranking)]
        reasons += [tie(held) for held in contest.rounds if held.stake is Stake.SCENE]
        if None in outcome.totals.values():
            reasons.append(say("why.any_note"))
    for name in outcome.growth:
        reasons.append(say("why.negated" if outcome.negated and name == contest.leader else "why.grew", player=name))
    if state.ending:
        reasons += [say("why.most_desire"), score(state)]
        reasons += [tie(held) for held in contest.rounds if held.stake is Stake.GAME]
    return Reply(*reasons)

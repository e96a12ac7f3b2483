"""The longer speeches: introductions, arithmetic, the ending, and the reasons for a result."""

from collections.abc import Iterable

from assistant.games.macguffin import scoring, terms
from assistant.games.macguffin.script import DENOUEMENT
from assistant.games.macguffin.state import Kind, Means, Round, Scene, Stake, State, Wait
from assistant.language.words import capital, listed, number, sentences


def question(state: State, scene: Scene | None = None) -> str:
    # The flashback's first two scenes are about the pair who played 2.5.
    duel = state.find("2.5")
    pair = duel.outcome.ranking if duel and duel.outcome else state.players
    return state.genre.retell((scene or state.scene).entry.question).format(winner=pair[0], loser=pair[-1])


def cast(state: State) -> str:
    playing = state.scene.cast
    absent = [name for name in state.present if name not in playing]
    if not absent:
        return "everyone"
    return f"all but {listed(absent)}" if len(absent) + 1 < len(playing) else listed(playing)


def introduction(state: State) -> str:
    scene = state.scene
    title = state.genre.retell(capital(terms.scene(scene.number))) + (f", {state.city}." if state.city else ".")
    stake = f"{capital(number(scene.entry.desire))} Desire."
    if scene.entry.interlude:
        return sentences(title, f"{scene.director} directs, alone.", question(state), stake)
    reminder = "Tell us why you want it." if scene.number == DENOUEMENT else ""
    who = f"{capital(cast(state))}; {scene.director} directs." if scene.director else ""
    return sentences(title, question(state), who, stake, reminder)


def arithmetic(scene: Scene, players: Iterable[str]) -> str:
    return sentences(*(_sum(scene, player) for player in players))


def _sum(scene: Scene, player: str) -> str:
    negated = bool(scene.outcome.negated if scene.outcome else scene.negates)
    note, total = scene.play(player).note, scoring.totals(scene, negated)[player]
    if note is None or total is None:
        return f"{player}, no note."
    steps = [f"plus {number(t.amount)} for {t.claim.name}" for t in scoring.bumps(scene, player)]
    for term in scoring.drops(scene, player, negated):
        cause = "liability" if term.claim.kind is Kind.LIABILITY else f"{term.by}'s {term.claim.name}"
        steps.append(f"{number(term.amount)} for {cause}{'s' if term.claim.count > 1 else ''}")
    if not steps:
        return f"{player}, a bare {number(total)}."
    return f"{player}: {terms.score(note.height)}, {', '.join(steps)}, makes {number(total)}."


def tie(held: Round) -> str:
    if held.means is Means.NOTES:
        shown = ", ".join(f"{name} {terms.position(height)}" for name, height in held.scores.items())
        return f"{'Bids' if held.stake is Stake.BID else 'Tie-break'}: {shown}." if shown else ""
    best = max(held.among, key=lambda name: held.scores[name] or 0)
    if held.means is Means.DESIRE:
        return "Still level, so lower Desire prevails."
    return f"The lot falls to {best}." if held.means is Means.LOT else f"The tie goes to {best}."


def ending(state: State) -> str:
    assert state.ending
    winner, damaged, dead = state.ending.winner, state.ending.damaged, state.ending.dead
    return sentences(
        f"{listed(dead)} {'is' if len(dead) == 1 else 'are'} dead." if dead else "",
        f"{damaged} lives, damaged.",
        f"{winner} has {state.genre.retell('the MacGuffin')}, with {number(state.standing(winner).desire)} Desire.",
        f"Tell us how it ends, {winner}.",
    )


def score(state: State) -> str:
    desires = sorted(state.desires().items(), key=lambda each: -each[1])
    return f"Desire: {', '.join(f'{name} {number(desire)}' for name, desire in desires)}."


def why(state: State) -> str:
    scene = state.scene
    if state.waiting is Wait.NEGATION:
        rule = f"{scene.leader} leads in Desire, so may cancel that drop, but the liability grows by two."
        return sentences(arithmetic(scene, scene.cast), rule)
    if state.waiting is Wait.TIEBREAK and not scene.outcome:
        in_scene = scene.rounds[-1].stake is Stake.SCENE
        figures = arithmetic(scene, scene.rounds[-1].among) if in_scene else score(state)
        return sentences(figures, "By our ruling, a tie that decides something takes one bare note each.")
    contest = state.last_contest
    if not contest or not contest.outcome:
        return "No scene has been settled yet."
    outcome = contest.outcome
    if contest.verdict:
        reasons = [f"The table gave it to {outcome.winner}."]
    else:
        reasons = [arithmetic(contest, outcome.ranking)]
        reasons += [tie(held) for held in contest.rounds if held.stake is Stake.SCENE]
        if None in outcome.totals.values():
            reasons.append("By our ruling, any note beats none.")
    for name in outcome.growth:
        if outcome.negated and name == contest.leader:
            reasons.append(f"{name} negated, which adds two to the liability.")
        else:
            reasons.append(f"{name} lost with the liability invoked, so it grew.")
    if state.ending:
        reasons += ["The game goes to the most Desire.", score(state)]
        reasons += [tie(held) for held in contest.rounds if held.stake is Stake.GAME]
    return sentences(*reasons)

"""The rules in our own words: as they first matter in a guided game, and whenever someone asks."""

from assistant.games.macguffin import inventory, plot, scoring, terms
from assistant.games.macguffin import questions as q
from assistant.games.macguffin.claims import vet
from assistant.games.macguffin.plays import DROPS, PRINTED_MARKS, Claim, Kind, Play
from assistant.games.macguffin.script import DENOUEMENT, Place
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import HouseRules, Phase, State, Wait
from assistant.games.plan import ask_who
from assistant.language.speech import Reply

RULES = {key.removeprefix("rule."): say(key) for key in say.templates if key.startswith("rule.")}
_AS_IT_STARTS = {
    "1.1": "first_scene",
    "1.2": "marks",
    "1.4": "liability",
    "1.5": "chord",
    "2.1": "lyric",
    "2.2": "consensus",
    "2.4": "leader",
    "3.1": "flashback",
    DENOUEMENT: "free_for_all",
}
"""One lesson a scene, so that no introduction is a lecture."""
_UNANSWERED_INVITATIONS = 3
"""A table that has let so many pass does not want to dictate."""


def lessons(state: State) -> dict[str, str]:
    """A claim's price is taught as a scene starts, since it has to be narrated before that scene ends."""
    scene, wait = state.scene, state.waiting
    opening, telling = scene.number == "1.1" and scene.phase is Phase.PREPARING, wait is Wait.NARRATION
    directed = opening and bool(scene.director)
    due = {
        "premise": opening,
        "no_music": opening and not state.sheets,
        "sheets": opening and state.ready_made,
        "first_director": directed,
        "characters": directed and not all(state.character(name) for name in state.present),
        "ready_made": opening and state.ready_made,
        "telling": telling,
        "circling": wait is Wait.CIRCLING,
        "no_pen": wait is Wait.CIRCLING and state.ready_made,
        "declaring": wait is Wait.DECLARATION,
        "burning": wait is Wait.CIRCLING and scene.number == "1.2",
        "interlude": telling and scene.entry.interlude,
        "tie": wait is Wait.TIEBREAK,
        "negation": wait is Wait.NEGATION,
        "travel": wait is Wait.DESTINATION,
        "toll": wait is Wait.TOLL,
        "bid": wait is Wait.BID,
        "showdown": scene.number == DENOUEMENT and wait is Wait.START,
        "first_here": scene.number == DENOUEMENT and wait is Wait.START and state.winner_of("4.5") in state.present,
        "ending": wait is Wait.NOTHING,
    }
    keys = [key for key, now in due.items() if now]
    if telling and (own := _AS_IT_STARTS.get(scene.number)) and (own != "lyric" or state.lyrics):
        keys.append(own)
    return _invitation(state) | {key: _lesson(state, key) for key in keys}


def _lesson(state: State, key: str) -> str:
    if f"lesson.{key}" not in say:
        return rule_at(state.house_rules, key)
    return say(f"lesson.{key}", director=state.scene.director, player=state.present[0], first=state.winner_of("4.5"))


def _invitation(state: State) -> dict[str, str]:
    """To give the answer of the scene just settled. It comes once a scene, and stops if it is being ignored."""
    settled = [scene.number for scene in state.settled]
    if not settled or state.scene.phase is not Phase.PREPARING or settled[-1] in state.told.answers:
        return {}
    earlier = settled[:-1][-_UNANSWERED_INVITATIONS:]
    if len(earlier) == _UNANSWERED_INVITATIONS and not state.told.answers.keys() & set(earlier):
        return {}
    if settled[-1] != "1.1":
        return {f"answer {settled[-1]}": say("invite.answer")}
    motiveless = any("motivation" not in state.character(name) for name in state.present)
    return {"answer 1.1": Reply(say("invite.macguffin"), say("invite.motivation") if motiveless else "")}


def rule(state: State, topic: str) -> str:
    for mark in state.house_rules.marks:
        if mark.name == topic:
            return say(f"own_mark.{mark.effect}", name=mark.name, size=mark.size, cap=mark.cap)
    if topic == "advice":
        return say(f"making.advice.{state.blanks[0].trait}") if state.blanks else RULES["good asset"]
    if topic == "lose":
        return _losing(state)
    if topic == "lyric" and not state.lyrics:
        return say("house.no_lyrics")
    limit = "limit.none" if state.scene.number == DENOUEMENT else "limit.three"
    return Reply(rule_at(state.house_rules, topic), say(limit) if topic in PRINTED_MARKS else "")


def rule_at(house_rules: HouseRules, topic: str) -> str:
    if topic == "liability" and house_rules.liability_once_per == "attacker":
        return say("rule.liability", once=say("limit.one_liability"))
    return RULES.get(topic) or say("refuse.no_such_rule")


def price(claim: Claim) -> str:
    """What has to be narrated to earn it, in a few words."""
    return say("price.own" if claim.own else f"price.{claim.kind.value}")


def may_use(state: State, query: q.MayUse) -> str:
    player = query.player or (state.turn if state.waiting is Wait.DECLARATION else None)
    if not player:
        raise ask_who(say("ask.who_asks"), lambda name: q.MayUse(query.kind, query.owner, name))
    if state.scene.phase is Phase.PREPARING:
        state = state.with_scene(opening={name: state.standing(name) for name in state.present})
    scene, kind = state.scene, query.kind
    if scene.entry.interlude or state.ending:
        return say("may.nothing_burns")
    if player not in scene.cast:
        return say("may.not_cast", player=player)
    rival = next((name for name in scene.cast if name != player), None)
    claim = Claim(kind, 1, (query.owner or rival) if kind in DROPS else None)
    _, left_out = vet(state, scene, player, scene.play(player), [claim])
    if left_out:
        return terms.left_out(left_out[0])
    if kind is Kind.CHORD:
        return Reply(say("may.yes"), RULES["chord"])
    if lacking := inventory.shortfall(state, scene, player, Play(None, (*scene.play(player).claims, claim))):
        return lacking
    own_words = {
        Kind.ASSET: plot.trait(state, player, "asset"),
        Kind.LIABILITY: plot.trait(state, claim.target or player, "liability"),
    }
    key = "may.drop" if kind in DROPS else "may.bump"
    return Reply(say("may.yes"), say(key, worth=scoring.worth(scene, claim), price=own_words.get(kind) or price(claim)))


def _losing(state: State) -> str:
    scene, entry = state.scene, state.scene.entry
    if scene.number == DENOUEMENT:
        return Reply(say("losing.showdown"), RULES["win"])
    if entry.interlude:
        return say("losing.interlude")
    fate = {
        None: say("losing.city") if entry.ends_locale else "",
        Place.SECOND: say("losing.top_two"),
        Place.LAST: say("losing.misses" if scene.number == "2.1" else "losing.solo"),
    }[entry.also_decides]
    exposed = [name for name in scene.cast if scene.opening and scoring.invoked(scene, name)]
    demons = say("losing.exposed" if exposed else "losing.demons", players=exposed)
    return Reply(say("losing.stake", desire=entry.desire), fate, demons)

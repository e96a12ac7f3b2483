"""The table's questions, each sent to whatever knows the answer."""

from dataclasses import replace
from typing import TypeVar

from assistant.games.commands import Idea, Query, Recap, Rule, Score
from assistant.games.macguffin import (
    balance,
    explain,
    history,
    ideas,
    inventory,
    plot,
    script,
    situations,
    teaching,
    terms,
)
from assistant.games.macguffin import questions as q
from assistant.games.macguffin.prompts import prompt
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import State
from assistant.games.plan import Refused, ask_who
from assistant.language.speech import Reply
from assistant.language.words import spelled

_Personal = TypeVar("_Personal", q.ScenesWon, q.WhatIsLeft, q.AboutCharacter, q.ReadLyric)


def answer(state: State, query: Query) -> str:
    match query:
        case Recap():
            return history.recap(state)
        case Rule(topic):
            return teaching.rule(state, topic)
        case Idea():
            return say("story.quoted", text=ideas.offered(state, query))
        case q.MayUse():
            return teaching.may_use(state, query)
        case q.AboutCharacter(trait=trait):
            return plot.character(state, _about(state, query), trait)
        case q.AboutStory(scenes):
            return plot.answers_to(state, scenes)
        case q.LookUp(text):
            return plot.look_up(state, text)
        case q.ReadNotes():
            return plot.notes(state)
        case q.LocalColour(city):
            return _colour(state, city)
        case q.WhatIsLeft() | q.ReadLyric() | q.CompareSheets():
            return _about_sheets(state, query)
        case q.HowItEnded():
            return explain.ending(state, again=True) if state.ending else say("standing.not_over")
        case q.Credits():
            return _credits(state)
    return _position(state, query)


def _position(state: State, query: Query) -> str:
    match query:
        case Score():
            return explain.score(state)
        case q.ScenesWon():
            return history.wins(state, _about(state, query))
        case q.ScenesLeft():
            return _to_go(state)
        case q.WhoseTurn():
            return prompt(state)
        case q.WhoDirects():
            director = state.scene.director
            return say("directs", player=director) if director else Reply(say("standing.nobody"), prompt=prompt(state))
        case q.WhichScene():
            return explain.introduction(state)
        case q.Liabilities():
            standings = {name: state.standing(name) for name in state.present}
            sizes = (
                say("standing.impaired" if s.impaired else "term.pair", name=n, value=s.liability)
                for n, s in standings.items()
            )
            return say("standing.liabilities", sizes=terms.run(sizes))
        case q.WhoLost():
            if not (contest := state.last_contest):
                return say("standing.no_result")
            loser = situations.loser_of(contest)
            return say(
                "standing.lost" if loser else "standing.no_loser", player=loser, scene=terms.scene(contest.number)
            )
        case q.OpenStaffs():
            free = state.open_staffs
            return say(
                {0: "standing.no_staffs", 1: "standing.one_staff"}.get(len(free), "standing.staffs"), staffs=free
            )
        case q.CanWin(player):
            return _can_win(state, player)
    return explain.why(state)


def _about(state: State, query: _Personal) -> str:
    """The player named, or else the one being asked something."""
    player = query.player or next((blank.player for blank in state.blanks), state.turn)
    if not player:
        raise ask_who(say("ask.who_asks"), lambda name: replace(query, player=name))
    return player


def _colour(state: State, named: str | None) -> str:
    city = named or state.city
    if (key := f"city.{spelled(city or '')}") in say:
        return say("colour.known", city=city, colour=say(key))
    return say("colour.unknown")


def _about_sheets(state: State, query: q.WhatIsLeft | q.ReadLyric | q.CompareSheets) -> str:
    if isinstance(query, q.CompareSheets):
        if len(state.sheets) < 2:
            return say("sheet.cannot_compare")
        if not (mismatch := balance.mismatch(state)):
            return say("sheet.fair")
        return say("sheet.unequal", strong=mismatch[0], weak=mismatch[1], edge=mismatch[2])
    if not state.sheets:
        return say("sheet.all_paper")
    if len(state.sheets) == 1 and not state.called and not query.player:
        query = replace(query, player=next(iter(state.sheets)))
    if isinstance(query, q.WhatIsLeft):
        return inventory.summary(state, _about(state, query))
    return _lyrics(state, _about(state, query))


def _lyrics(state: State, player: str) -> str:
    if not state.lyrics:
        return say("house.no_lyrics")
    if not (staffs := inventory.at_hand(state, player)):
        return say("sheet.no_staff_yet" if player in state.sheets else "sheet.paper", player=player)
    lyrics = [state.sheets[player].lyrics[at] for at in inventory.Inventory(state, player).staffs[staffs[-1]].lyrics]
    if not all(lyrics):
        return say("sheet.unread_lyric", player=player)
    return Reply(*(say("story.quoted", text=lyric) for lyric in lyrics)) or say("sheet.no_lyric", player=player)


def _to_go(state: State) -> str:
    if state.ending:
        return prompt(state)
    entries = script.from_on(state.scene.number)
    full, short = (sum(entry.minutes[pace] for entry in entries) for pace in (0, 1))
    if len(entries) == 1:
        return say("standing.last_scene")
    return say("standing.to_go", count=len(entries) - 1, full=_roughly(full), short=_roughly(short))


def _roughly(minutes: int) -> str:
    if minutes < 55:
        return say("term.minutes", minutes=5 * round(minutes / 5))
    hours, half = divmod(round(minutes / 30), 2)
    return say("term.hours_and_a_half" if half else "term.hours", hours=hours)


def _can_win(state: State, player: str | None) -> str:
    if state.ending:
        return explain.ending(state, again=True)
    desires = {name: state.standing(name).desire for name in (*state.present, *state.arriving)}
    behind = {name: max(desires.values()) - desire for name, desire in desires.items()}
    alive = [name for name in desires if situations.within_reach(state, name) >= behind[name]]
    if player is None:
        return say("chance.anyone" if len(alive) == len(desires) else "chance.only", players=alive)
    if player not in desires:
        return say("refuse.gone", player=player)
    key = "chance.no" if player not in alive else "chance.yes" if behind[player] else "chance.leads"
    return say(key, player=player, behind=behind[player], reach=situations.within_reach(state, player))


def _credits(state: State) -> str:
    if not (ending := state.ending):
        raise Refused(Reply(say("standing.not_over"), prompt=prompt(state)))
    return Reply(
        say("credits.title", thing=plot.thing(state)),
        say("credits.cast", winner=ending.winner, others=[name for name in state.players if name != ending.winner]),
        say("credits.cities", cities=list(dict.fromkeys(state.route))) if state.route else "",
        say("credits.close"),
    )

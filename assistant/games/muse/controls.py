"""Muse for fingers and eyes: the phones' buttons, and what the table's screen shows."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

from assistant.games import story
from assistant.games.controls import Button, Controls, Plaque, Tableau, Way
from assistant.games.muse import commands as c
from assistant.games.muse import prompts
from assistant.games.muse import story_commands as s
from assistant.games.muse.cards import DECK, spoken
from assistant.games.muse.state import CRISIS, KINDS, Side, State, Step, Wait
from assistant.games.muse.stories import STORIES
from assistant.language.phrase import Command
from assistant.language.words import capital

_BIDS_OFFERED = 3


class MuseControls(Controls[State]):
    """A move that needs particular cards is put together on the page."""

    about = "A story told in turns, and settled by cards."
    orders = (
        *(s.SetUp, s.Skip, s.HaveCards, c.DealCards, c.PlayLight, c.Exercise, s.Jot, c.ChooseStory, c.Narrate),
        *(c.Write, c.Erase, s.Rewrite, c.Check, s.Uncheck, s.Title, c.Word, c.Raise, s.Withdraw),
        *(c.Draw, c.PlayCard, c.PlayToken, c.EndTurn, c.Discard, c.TakeToken, s.TheEnd, s.TellEpilogue),
        *(c.JumpIn, c.PlaceBid, c.Match, c.CloseBids, c.CancelThat, c.LetItStand, c.NoMoreQuestions, c.Climax),
        *(c.StartShowdown, c.Reveal, c.Show, c.TurnTide, c.NoTakers, c.Verdict, c.TopUp),
        *(story.GiveAnswer, story.TakeNote, story.RewordNote),
    )
    ways = (
        Way("Cards on our phones", "Maestro deals, and each hand is secret.", c.DealCards("secret")),
        Way("Real cards", "Tell Maestro only your Questions and how they come out.", c.PlayLight(True)),
        Way("Real cards, counted", "Report each card, and Maestro referees.", c.PlayLight(False)),
    )
    house_rules = MappingProxyType(
        {"reserve": ("A reserve in Showdowns", "An owner may Turn the Tides with the cards set aside.")}
    )
    printouts = MappingProxyType({"sheets": "A Story Sheet and Answer Sheets"})

    def buttons(self, state: State, seat: str | None) -> Iterator[Button]:
        match state.waiting:
            case Wait.STORY:
                yield from _setting_up(state)
            case Wait.TURN:
                yield from _turn(state)
                yield from _interruptions(state, seat)
            case Wait.AUCTION:
                yield from _auction(state, seat)
            case Wait.OPENERS | Wait.TIDES:
                yield from _showdown(state)
                yield from _interruptions(state, seat)
            case Wait.NOTHING if not state.ended:
                yield Button("Next" if prompts.teller(state) else "The end", s.Skip())
        for line in state.elements if state.narrator else ():
            tick = s.Uncheck(line.kind, line.text) if line.checked else c.Check(line.kind, line=line.text)
            yield Button(line.text, tick, "check", "game")
        for number in state.subplots:
            yield Button("Withdraw", s.Withdraw(number, state.questions[number].text), "withdraw")

    def step(self, state: State) -> object:
        """Writing on the Story Sheet is no step."""
        turn = state.waiting, state.narrator, state.step, state.exercise, len(state.epilogue)
        return turn, state.auction, state.showdown, tuple(state.questions), len(state.results), state.tokens

    def well_formed(self, command: Command) -> bool:
        given = vars(command)
        cards = [*given.get("cards", ()), *filter(None, [given.get("card")])]
        real_cards = set(cards) <= set(DECK) and len(set(cards)) == len(cards)
        counted = given.get("count") is None or given["count"] >= max(1, len(cards))
        bare = not given.get("allies") and not given.get("supporters")
        return real_cards and counted and bare and given.get("kind", KINDS[0]) in KINDS and given.get("place", 1) == 1

    def teaser(self, public: Mapping[str, Any]) -> str:
        lines = (line["text"] for line in public["story"])
        return str(public["title"] or next(lines, ""))

    def tableau(self, public: Mapping[str, Any]) -> Tableau:
        answered = [(capital(e["side"]), e["answer"] or e["sentence"] or e["question"]) for e in public["answered"]]
        unchecked = [(capital(e["kind"]), e["text"]) for e in public["story"] if not e["checked"]]
        return Tableau(_face_up(public), tuple(answered or unchecked[::-1]))


def _setting_up(state: State) -> Iterator[Button]:
    if state.step is Step.MATERIALS:
        yield Button("We have cards", s.HaveCards())
        yield Button("Deal to our phones", c.DealCards("secret"))
    elif state.step is Step.WAY:
        yield Button("Play light", c.PlayLight(True))
        yield Button("Count every card", c.PlayLight(False))
    elif (state.step and state.step is not Step.CHAOS) or state.exercise:
        yield Button("Next", s.Skip())
    else:
        yield Button("Start the story", c.Narrate())
    yield from (Button(title, c.ChooseStory(title), "story", about=_seed(title)) for title in STORIES)
    if not state.step:
        yield Button("Lead us through the set-up", s.SetUp(), "lead")
    yield Button("Warm up", c.Exercise("warm-up"), "aside")
    yield Button("Brainstorm", c.Exercise("brainstorm"), "aside")
    if state.dealt:
        yield Button("Use real cards", s.HaveCards(), "aside")
    else:
        yield Button("Deal to our phones", c.DealCards("secret"), "aside")
    yield from (Button(f"{name} narrates first", c.Narrate(name), "aside") for name in state.present)


def _seed(title: str) -> str:
    return STORIES[title].elements[0].text


def _turn(state: State) -> Iterator[Button]:
    for number in state.questions:
        for side in Side:
            yield Button(capital(side), c.PlayToken(side) if number == CRISIS else c.PlayCard(side, number), "support")
        yield Button("Start the Showdown", c.StartShowdown(number), "showdown")
    yield Button("Draw a card", c.Draw(), "turn")
    yield Button("End turn", c.EndTurn(), "turn")
    yield Button("Bring on the Climax", c.Climax(), "aside" if state.subplots else "next")
    yield Button("No more Questions", c.NoMoreQuestions(), "aside")
    yield Button("Take a token", c.TakeToken(), "aside")
    if state.climax:
        yield Button("Take the tokens that the Crisis lacks", c.TopUp(), "next")
    if state.light:
        yield from (Button(f"{name} narrates", c.Narrate(name), "aside") for name in state.present)


def _interruptions(state: State, seat: str | None) -> Iterator[Button]:
    if prompts.cancellable(state):
        yield Button("Cancel what I interrupted", c.CancelThat(), "next")
        yield Button("Let it stand", c.LetItStand(), "next")
    yield Button("Jump in", c.JumpIn(), "turn")
    if seat and state.last_support:
        yield Button(f"Stop {state.last_support.player}'s Support", c.JumpIn(on_support=True), "stop")


def _auction(state: State, seat: str | None) -> Iterator[Button]:
    assert state.auction
    bid, narrators = state.auction.bid, prompts.may_match(state)
    least = bid.count + 1 if bid else 1
    if seat:
        # With dealt cards, the page makes a bid of those that are chosen.
        for count in range(least, least + (1 if state.dealt else _BIDS_OFFERED)):
            yield Button(f"Bid {count}", c.PlaceBid(count), "bid")
        yield Button(f"Match {least - 1}", c.Match(), "match")
    else:
        yield from (Button(f"{name} bids {least}", c.PlaceBid(least, name), "bid") for name in state.present)
        yield from (Button(f"{name} matches", c.Match(name), "match") for name in narrators)
    yield Button("No more bids", c.CloseBids(), "turn")


def _showdown(state: State) -> Iterator[Button]:
    yield Button("Reveal", c.Reveal())
    yield Button("No takers", c.NoTakers(), "turn")
    if not state.dealt:
        yield from (Button(f"{capital(side)} wins", c.Verdict(side), "verdict") for side in Side)
    if state.light:
        yield Button("Call it off", c.CancelThat(), "turn")


def _face_up(public: Mapping[str, Any]) -> tuple[Plaque, ...]:
    if public["light"] or not public["narrator"] or public["waiting"]["for"] == Wait.NOTHING:
        return ()
    if showdown := public["showdown"]:
        plays = {side: [card] for side, card in showdown["openers"].items()}
        plays |= {tide["side"]: tide["cards"] for tide in showdown["tides"]}
        return tuple(
            Plaque(
                capital(side),
                "" if side in plays else "?",
                (
                    *([capital(spoken(plays[side]))] if side in plays else []),
                    ", ".join(name for name, theirs in showdown["sides"].items() if theirs == side),
                ),
                lit=side == showdown["leader"],
                cards=tuple(plays.get(side, ())),
            )
            for side in Side
        )
    return tuple(
        Plaque(
            f"Question {question['number']}" if question["number"] else "Crisis",
            f"{question['yes']['count']} : {question['no']['count']}",
            tuple(f"{capital(side)}: {question[side]['owner'] or 'nobody'}" for side in Side),
        )
        for question in public["questions"]
    )


CONTROLS = MuseControls()

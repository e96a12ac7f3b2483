"""What can be said to a game of Muse: the turns and cards here, and the rest in `story_phrases`."""

from functools import partial

from assistant.games.commands import Number, Score
from assistant.games.common import rule_questions
from assistant.games.muse import commands as c
from assistant.games.muse import story_commands as s
from assistant.games.muse import story_phrases
from assistant.games.muse.cards import Card, in_order
from assistant.games.muse.state import CRISIS, Side
from assistant.games.muse.vocabulary import WHICH
from assistant.language.phrase import Phrase


def _bid_cards(cards: tuple[Card, ...], player: str | None = None) -> c.PlaceBid:
    return c.PlaceBid(len(cards), player, in_order(cards))


def _verdict(side: Side, count: int | None = None, supporters: tuple[tuple[str, Side], ...] = ()) -> c.Verdict:
    return c.Verdict(side, count, tuple(sorted(supporters)))


def _won(
    winner: str | None = None,
    side: Side | None = None,
    question: int | None = None,
    allies: tuple[str, ...] = (),
    text: str = "",
) -> c.Verdict | s.About:
    verdict = c.Verdict(side, winner=winner, question=question, allies=tuple(sorted(allies)))
    return s.About(text, verdict) if text else verdict


def _tide(
    cards: tuple[Card, ...], player: str | None = None, side: Side | None = None, reserve: bool = False
) -> c.TurnTide:
    return c.TurnTide(cards, player, side, reserve)


_PLAYS = "[[i] (play|put)|i'm (playing|putting)|{player} (plays|puts)] "
_ABOUT = " (for|on|about) {dictated:text}"
_ALLIES = " [with {allies}]"
_TIDE = (
    "({player} (turns (the tide|the tides|it)|beats (it|that)|plays|has|)|[i] turn the (tide|tides)|i play)"
    " (for {side}|) (with|) {play:cards}"
)

PHRASES = (
    *story_phrases.SET_UP,
    *story_phrases.SHEET,
    Phrase(
        c.Narrate,
        "{player} (narrates|is narrating|is the narrator|starts|begins|(goes|is) first|will (narrate|start))",
        "[it's] {owner:player} turn",
        example="Ana narrates",
        does="Names the first Narrator, or corrects whose turn it is.",
    ),
    Phrase(
        c.Narrate,
        "[let's] (start|begin) the story",
        "let's (start|begin)",
        example="start the story",
        does="Picks the first Narrator by lot.",
    ),
    Phrase(c.Volunteer, "i'll (go first|start|narrate)|it's my turn", odds=0.3),
    Phrase(c.Finished, "that's (it|all)|done|we're done", odds=0.5),
    Phrase(
        c.PlayCard,
        _PLAYS + "[a|one] card (on|for|) {side} " + WHICH,
        "([i] support|i'm supporting) {side} " + WHICH,
        example="card on yes",
        does="Supports a Subplot's Answer, and ends the turn.",
        odds=12,
    ),
    Phrase(
        lambda side, text, player=None: s.About(text, c.PlayCard(side, player=player)),
        _PLAYS + "[a|one] card (on|for) {side}" + _ABOUT,
        "[i] support {side}" + _ABOUT,
        example="a card on yes for the lighthouse",
        does="The same, on the Question that those words name. “Question two” works too.",
        odds=2,
    ),
    Phrase(c.PlayCard, _PLAYS + "{card} on {side} " + WHICH),
    Phrase(
        c.PlayToken,
        _PLAYS + "[a|one] token (on|for|) [[the] crisis] {side}",
        "token (on|for) {side} (for|on) the crisis",
        "[i] support the crisis {side}",
        example="token on no",
        does="Supports an Answer to the Crisis, and ends the turn.",
        odds=6,
    ),
    Phrase(
        lambda side, text, player=None: c.PlayToken(side, player),
        _PLAYS + "[a|one] token (on|for) {side}" + _ABOUT,
        odds=0.2,
    ),
    Phrase(
        c.EndTurn,
        "end [my|the] turn",
        "next",
        "[i] pass|next turn|i'm done|that's my turn|pass the turn|end of turn|my turn is over|next player",
        example="end turn",
        does="Passes to the left.",
        odds=5,
    ),
    Phrase(
        c.Draw,
        "[i] draw (a|one) card",
        "[i] draw|take a card|i get a card",
        example="draw a card",
        does="Once a turn: for a checkmark, for praise, or for an empty hand.",
        odds=5,
    ),
    Phrase(lambda player: c.Draw(player=player), "{player} draws [a card]", "give {player} a card"),
    Phrase(lambda player: c.JumpIn(), "{player} (jumps|wants to jump) in"),
    Phrase(partial(c.Draw, "praise"), "[a] praise card|draw for praise"),
    Phrase(partial(c.Draw, "empty hand"), "my hand is empty"),
    Phrase(c.Discard, "({player} discards|[i] discard) [{cards}]"),
    Phrase(
        c.JumpIn,
        "[i] jump in",
        "[i'm] jumping in",
        example="jump in",
        does="Opens the bidding to take over the turn.",
        odds=3,
    ),
    Phrase(partial(c.JumpIn, True), "jump in on (that|the support)"),
    Phrase(
        c.PlaceBid,
        "({player} (bids|raises to)|i (bid|raise to)) {bid:count} [card|cards]",
        example="Cleo bids one",
        does="A Listener must raise.",
        odds=4,
    ),
    Phrase(partial(c.PlaceBid, 1), "({player} bids|i bid) a card", odds=0.3),
    Phrase(_bid_cards, "({player} bids|i bid) {cards}", odds=0.2),
    Phrase(
        c.Match,
        "({player} matches|[i|i'll] match) [with {cards}|that|the bid]",
        example="Ana matches",
        does="The Narrator pays the bid, and keeps the turn.",
        odds=2,
    ),
    Phrase(
        c.CloseBids,
        "no more bids",
        "no bids|sold",
        "no match|i (don't|won't|can't) match [that]",
        example="no more bids",
        does="The highest bidder takes over.",
        odds=2,
    ),
    Phrase(c.CloseBids, "{player:declining} ((won't|doesn't|can't) match|lets it go)", odds=0.3),
    Phrase(
        c.CancelThat,
        "cancel (that|it|the support|the showdown)",
        "erase (that|that last bit)",
        example="cancel that",
        does="The winner of a Jump In stops a Support or a Showdown.",
    ),
    Phrase(c.LetItStand, "let it stand", example="let it stand", does="Or leaves it be.", odds=0.3),
    Phrase(
        partial(c.TimeOut, True),
        "[call a] (time out|timeout)",
        example="time out",
        does="A break to talk. “Time in”, or any move, ends it.",
    ),
    Phrase(partial(c.TimeOut, False), "time in|back to the story|we're back"),
    Phrase(
        c.Raise,
        "raise (a|another) [new] question [{dictated:text}]",
        "([we have a] new|add a) (question|subplot) [{dictated:text}]",
        example="raise a question",
        does="Opens a Subplot, if fewer than two are open. Its words may follow.",
        odds=2,
    ),
    Phrase(
        c.NoMoreQuestions,
        "no (more|new) questions",
        "disallow [new] questions",
        example="no more questions",
        does="The Climax comes when the last Subplot is answered.",
    ),
    Phrase(
        c.Climax,
        "bring on the climax",
        "[start the|time for the|it's the] climax",
        example="bring on the climax",
        does="Allows the Crisis Showdown.",
    ),
    Phrase(
        c.StartShowdown,
        "[let's|i] (start|begin|call|have) [the|a] (showdown|show down) " + WHICH,
        example="start showdown",
        does="Needs two owners, and two cards on each sheet.",
        standalone=True,
        keyword="showdown",
        odds=4,
    ),
    Phrase(c.StartShowdown, "[time for (a|the)] showdown " + WHICH, odds=0.3),
    Phrase(
        lambda text: s.About(text, c.StartShowdown()),
        "[(start|begin|call) [the|a]] showdown" + _ABOUT,
        "settle {dictated:text}",
        example="start showdown on the lighthouse",
        does="The same, on the Question that those words name.",
    ),
    Phrase(
        partial(c.StartShowdown, CRISIS),
        "[start [the]] (crisis|final) (showdown|show down)",
        "start the crisis",
        example="crisis showdown",
        does="Answers the Crisis, and ends the game.",
    ),
    Phrase(c.Reveal, "reveal [the cards]", example="reveal", does="In a dealt game, turns up the sheets."),
    Phrase(
        c.Show,
        "{side} (shows|has|is|opens with) {card}",
        example="yes shows the six of spades",
        does="A side's lowest card.",
        odds=8,
    ),
    Phrase(
        _tide,
        _TIDE,
        "({player} plays|[i play]) {play:cards} [for {side}]",
        example="Cleo plays a pair of eights",
        does="Turns the Tides. Add “from the reserve” if it is.",
        odds=8,
    ),
    Phrase(partial(_tide, reserve=True), _TIDE + " [for {side}] from [the|my|his|her] reserve", odds=2),
    Phrase(
        c.NoTakers,
        "no takers",
        "no more (takers|cards|)|nobody [can|else]|no one [else]|everyone passes",
        example="no takers",
        does="Closes the Showdown.",
        odds=5,
    ),
    Phrase(
        _verdict,
        "{side} (wins|won|takes it) ([with] {count} (cards|cards played)|) [[with|and] {supporters}]",
        example="yes wins, seven cards, Cleo for yes",
        does="The verdict alone: how many cards were played, and any Supporters.",
        odds=3,
    ),
    Phrase(
        _won,
        "{player:winner} (wins|won) [it] (for|with|on) {side} " + WHICH + _ALLIES,
        "{player:winner} (wins|won) [it|the showdown|{which:question}] [(for|with) {side}]" + _ALLIES,
        "{side} (wins|won) [{which:question}] [for] {player:winner} [narrates]" + _ALLIES,
        "{side} (wins|won) [on|for] {which:question}",
        example="Ana wins for yes",
        does="All that a light game needs of a Showdown. Add any Supporters: “Ana wins for yes with Cleo”.",
        odds=2,
    ),
    Phrase(
        _won,
        "{player:winner} (wins|won) (for|with) {side}" + _ABOUT,
        "{side} (wins|won)" + _ABOUT,
        example="Ana wins for yes on the lighthouse",
        does="The same, on the Question that those words name.",
        odds=0.5,
    ),
    Phrase(lambda supporters: c.Join(tuple(sorted(supporters))), "{supporters}"),
    Phrase(Number, "{count:value} cards", "{many:value}", "question {digit:value}", odds=0.3),
    Phrase(partial(Number, CRISIS), "the crisis", odds=0.2),
    Phrase(
        c.TakeToken,
        "({player} takes|[i] take) (a token|{several:count} tokens)",
        example="Ana takes a token",
        does="From the bank.",
    ),
    Phrase(
        c.TopUp,
        "[take [the]] tokens from the bank",
        "we're (out|short) of tokens",
        example="tokens from the bank",
        does="Hands out just those that the Crisis lacks.",
        odds=0.5,
    ),
    Phrase(c.Own, "{player} owns {side} " + WHICH, example="Cleo owns yes", does="Corrects an owner."),
    Phrase(
        c.SetHolding,
        "{player} has {count} {holding:what}",
        example="Ben has four cards",
        does="Corrects a player's cards or tokens.",
    ),
    Phrase(
        c.SetSheet,
        "{side} has {count} {holding:what} " + WHICH,
        example="yes has three cards",
        does="Corrects a sheet.",
    ),
    Phrase(
        c.WhoNarrates,
        "(who is|who's) (narrating|the narrator|the director)",
        "whose turn [is it]",
        example="who is narrating",
        does="Names the Narrator.",
    ),
    Phrase(
        c.ReadHand,
        "what (do i|does {player}) (have|hold)",
        "read (my|{owner:player}) hand",
        "how many cards (do i|does {player}) have",
        example="what does Ana have",
        does="Reads out an open hand.",
    ),
    Phrase(lambda player=None: Score(), "how many tokens (do i|does {player}) have", odds=0.3),
    Phrase(_verdict, "the answer is {side}", odds=0.5),
    *story_phrases.TELLING,
    *rule_questions("how does jumping in work"),
)

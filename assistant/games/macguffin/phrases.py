"""Everything that can be said to a game of MacGuffin. The moves are here."""

from collections.abc import Iterable
from functools import partial

from assistant.games.macguffin import commands as c
from assistant.games.macguffin import question_phrases, story_phrases
from assistant.games.macguffin.plays import MARKS, Claim, Kind, Note
from assistant.games.macguffin.script import Place
from assistant.language.phrase import Phrase


def _strike(player: str, claim: Claim, target: str | None = None, count: int | None = None) -> c.Strike:
    return c.Strike(player, claim.kind, target, claim.own, count)


def _ordered(claims: Iterable[Claim]) -> tuple[Claim, ...]:
    """One order for one meaning. Drops of a mark stay as spoken, since they fill its cap in that order."""
    order = list(Kind)
    return tuple(sorted(claims, key=lambda each: (order.index(each.kind), each.kind in MARKS or each.target or "")))


def _declare(
    note: Note, player: str | None = None, claims: tuple[Claim, ...] = (), before: tuple[Claim, ...] = ()
) -> c.Declare:
    return c.Declare(note, player, _ordered(before + claims))


def _burn(claims: tuple[Claim, ...], player: str | None = None) -> c.Burn:
    return c.Burn(_ordered(claims), player)


def _pick(pick: c.Pick, player: str | None = None, claims: tuple[Claim, ...] = ()) -> c.Declare:
    return c.Declare(Note(None), player, _ordered(claims), pick=pick)


_PLAY = (
    Phrase(
        lambda player: c.Direct((player,)),
        "{player} (directs|will direct|is directing|is [the] director|is lowest|has the lowest [[top|high] note])",
        "[the] director is {player}",
        "{player} is going to direct|let {player} direct|{owner:player} (the director|[is] lowest)",
        example="Vera directs",
        does="Names the first Director: the player whose top note on staff one is lowest.",
    ),
    Phrase(partial(c.Direct, ()), "i'll direct|i'm [the] (lowest|director)|mine is [the] lowest", odds=0.3),
    Phrase(
        lambda player, other, third=None: c.Direct(tuple(sorted({player, other, third or other}))),
        "{player} [{player:third}] and {player:other} (tie|are tied)",
        example="Vera and Otto tie",
        does="Draws a lot for the first Director.",
    ),
    Phrase(
        c.StartIn,
        "(we|let's|we'll) (start|begin) in {city}",
        "([the] first (city|locale) is|we're in|start in) {city}",
        example="we start in Chicago",
        does="Names the first city, if you like.",
    ),
    Phrase(
        c.NameCity,
        "this city is [called|actually] {city}",
        "(call|rename) (this|the) city [to] {city}",
        example="this city is Istanbul",
        does="Mends a city's name.",
        odds=0.1,
    ),
    Phrase(c.City, "{known_city:city}", "(how about|what about|let's say|make it|maybe) {known_city:city}", odds=0.3),
    Phrase(
        c.StartScene,
        "[let's] (start|begin) [the] [next|first] (scene|interlude)",
        example="start scene",
        does="Introduces the scene, and starts its clock and music.",
        standalone=True,
        odds=6,
    ),
    Phrase(
        c.StartScene,
        "next scene",
        "action|set the scene|[we're] ready (for the next scene|to go on)|let's (start|begin)|begin",
    ),
    Phrase(c.StartScene, "(start|begin) scene (one|two|three|four|five)", odds=0.2),
    Phrase(
        c.EndScene,
        "[let's] (end|finish|resolve) [the|this] (scene|interlude|showdown)",
        "end of [the] scene",
        "[the] (scene [is]|scene's) over|stop the scene",
        "that's [the end of] the scene|we're done|[and] cut",
        example="end scene",
        does="Stops the clock. Everyone circles in secret.",
        odds=6,
    ),
    Phrase(
        c.StartShowdown,
        "[let's] (start|begin) [the|a] [final] (showdown|show down)",
        example="start showdown",
        does="Starts the last scene. In another scene it ends the telling; between scenes it offers to skip ahead.",
        standalone=True,
        keyword="showdown",
    ),
    Phrase(c.StartShowdown, "start showdown", standalone=True, odds=3),
    Phrase(c.StartShowdown, "[time for the] showdown", odds=0.2),
    Phrase(
        c.SkipToDenouement,
        "(skip|jump) [ahead] to the ([final] showdown|denouement|finale|end)",
        example="skip to the showdown",
        does="Goes straight to the bid for the last scene. Asks first.",
    ),
    Phrase(
        c.PensDown,
        "pens down",
        "(pens|pins|pencils) [are] down",
        example="pens down",
        does="Begins the roll call.",
        standalone=True,
        odds=12,
    ),
    Phrase(c.PensDown, "call the roll", "reveal", "(we're|everyone's|everybody's) ready|we've circled|all done"),
    Phrase(
        _declare,
        "({player} [plays|has|burns|bids|has a|plays a]"
        "|[i (play|have|burn|bid)|i've got [a]|i'm playing|i'll play|my note is|just]) {note}"
        " ([and|plus|with|using] {claims}|)",
        example="Vera, line five, asset, two flats on Otto",
        does="Declares a note with its bumps and drops, or a bare note for a tie or the bid.",
        odds=25,
    ),
    Phrase(
        _pick,
        "({player} [plays|burns|bids]|[i (play|burn|bid)|i'll (play|use|go with)|i'm (playing|burning)|it's]) {pick}"
        " ([and|plus|with|using] {claims}|)",
        example="Vera, my highest, asset",
        does="Names a note on a known sheet; also my lowest, or a letter, as in the high G.",
        odds=1.5,
    ),
    # Before a claim, "a" is the article.
    Phrase(partial(_pick, c.Pick(letter="A")), "{player} a [(and|plus|with) {claims}]", odds=0.02),
    Phrase(_declare, "[{player}] {note} (no bumps|that's (all|it)|and nothing else)", odds=0.5),
    Phrase(
        lambda total, player=None: c.Declare(Note(total, is_total=True), player),
        "({player} (got|scores|has)|my total is) {total}",
        odds=0.3,
    ),
    Phrase(partial(c.Declare, Note(None)), "i (have no|don't have any) notes [left]", odds=0.2),
    Phrase(_declare, "[{player}] {claims:before} [and] {note} [[and|plus|with] {claims}]", odds=0.3),
    Phrase(
        _burn,
        "[i] burn {claims} [for {player}]",
        "{player} (burns|burn) {claims}",
        example="Vera burns two sharps",
        does="Burns aloud during a scene, or amends the scene just resolved.",
        standalone=True,
        keyword="burn",
    ),
    # The commonest burn has odds of its own, or it would be as unlikely as any other run of claims.
    Phrase(partial(_burn, (Claim(Kind.STACCATO),)), "burn staccato", standalone=True, odds=10),
    Phrase(
        _burn,
        "{player} [uses|claims|adds|spends|is burning|forgot|also has] {claims}",
        "([i] (use|spend)|i'm burning) {claims}",
        odds=0.3,
    ),
    Phrase(lambda claims: c.Afterthought(_ordered(claims)), "[and|plus|also] {claims}", odds=0.3),
    Phrase(
        _strike,
        "(strike|remove|disallow) [{count} of] {owner:player} {claim}",
        "(strike|remove|disallow) [{count} of] {owner:player} {drop:claim} (on|against|at) {player:target}",
        "take back {owner:player} {claim}|{owner:player} {claim} (doesn't|don't) count",
        example="strike Otto's asset",
        does="Removes a claim that the story did not earn, and refunds it.",
    ),
    Phrase(
        partial(c.Negate, True),
        "{player} (negates|negate) [it]",
        "[i|i'll] negate [it]",
        example="Vera negates",
        does="The leader cancels the liability's drop, and it grows by two.",
    ),
    Phrase(
        partial(c.Negate, False),
        "[{player}|i'll] (let|lets) it stand",
        "{player} (accepts|does not negate|doesn't negate)",
        "it stands|i accept|i'll take it|no negation|([i] don't|i won't) negate",
        example="let it stand",
        does="The leader takes the drop.",
    ),
    Phrase(
        partial(c.Verdict, Place.FIRST),
        "{player} (wins|won) [the (scene|tie|showdown)]",
        "[the] winner is {player}",
        example="Vera wins",
        does="Settles a scene or a tie with no arithmetic.",
    ),
    Phrase(
        partial(c.Verdict, Place.SECOND),
        "{player} [is|was|came|comes] second",
        example="Otto came second",
        does="Answers when the next scene needs the runner-up.",
    ),
    Phrase(
        partial(c.Verdict, Place.LAST),
        "{player} ([is|was|came|comes] last|loses|lost)",
        example="Otto came last",
        does="Answers when the next scene needs the loser.",
    ),
    Phrase(
        c.Travel,
        "([the] next (stop|city) [is]|(we go|we're (going|off)|[let's] (go|head)|travel|fly) to|i choose)"
        " {city} [[on|with|and] {staff}]",
        "[next stop|use] {staff}",
        example="next stop Lisbon, staff three",
        does="Picks the next city and staff.",
    ),
    Phrase(c.Travel, "{known_city:city} [on] {staff}", odds=0.3),
    Phrase(
        partial(c.Toll, True),
        "{player} (pays|will pay|pay) [the toll]",
        "{player} is in|i'm in",
        "[i|i'll|i will] pay [the toll]",
        "(yes|yeah) i'll pay",
        example="Otto pays",
        does="Burns a top note to join the new locale's first scene.",
    ),
    Phrase(
        partial(c.Toll, False),
        "{player} (sits|will sit|sit|is sitting|stays|will stay) [this one] out",
        "{player} passes|{owner:player} out",
        "[i|i'll|i will] sit [this one] out|i'm out|i pass|i'll skip this one",
        example="Otto sits out",
        does="Keeps the note and misses that scene.",
    ),
    Phrase(
        partial(c.Correct, "desire"),
        "(set|change|correct) {owner:player} desire to {value}",
        "{owner:player} desire is {value}",
        example="set Otto's desire to six",
        does="Corrects a Desire.",
    ),
    Phrase(
        partial(c.Correct, "liability"),
        "(set|change|correct) {owner:player} liability to {value}",
        "{owner:player} liability is {value}",
        example="set Otto's liability to two",
        does="Corrects a liability.",
    ),
    Phrase(
        partial(c.Adjust, "desire"),
        "(give {player}|{player} (gains|gets)) {count:by} desire",
        example="give Otto one desire",
        does="Adds to a Desire; “Otto loses one desire” takes away.",
        odds=0.3,
    ),
    Phrase(lambda player, count: c.Adjust("desire", player, -count), "{player} loses {count} desire", odds=0.2),
    Phrase(
        c.Rehearse,
        "[let's] (practice|practise)",
        example="let's practise",
        does="Everyone names a note, before the first scene.",
    ),
)

PHRASES = (*_PLAY, *story_phrases.PHRASES, *question_phrases.PHRASES)

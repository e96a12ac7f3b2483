"""The rules in our own words: as they first matter in a guided game, and whenever someone asks."""

from assistant.games.macguffin import commands as c
from assistant.games.macguffin import inventory, scoring, terms
from assistant.games.macguffin.claims import vet
from assistant.games.macguffin.script import DENOUEMENT, Place
from assistant.games.macguffin.state import DROPS, Claim, Kind, Phase, Play, State, Wait
from assistant.games.plan import ask_who
from assistant.language.words import capital, listed, number, sentences

RULES = {
    "note": "Higher on the staff is stronger. Count lines, or spaces, from the bottom. Each note plays once.",
    "chord": "A chord adds one for each note under its top, if you told a memory in the scene.",
    "asset": "Your asset adds three, in any scene where you played it up. Not once you're impaired.",
    "locale": "The locale adds one, if you worked the city into the scene.",
    "lyric": "A lyric adds three, if you worked the line into the scene. Then it's struck out.",
    "desire": "Desire is the score: scenes pay it. The sole leader adds one, by showing their motive.",
    "experience": "In the Showdown, recall a scene that you won, and add three.",
    "first here": "Whoever wins scene four-five gets to the Showdown first, and adds one.",
    "staccato": "A staccato adds one to your note, for a quick action. Up to three a scene.",
    "sharp": "A sharp adds one to your note. Up to three a scene.",
    "flat": "A flat takes one off a rival's note. Up to three a scene.",
    "rest": "A quarter rest takes one off a rival's note. Up to three a scene.",
    "liability": "Bring a rival's liability into the scene, and it takes its size off their note. Once a locale.",
    "impaired": "When your liability reaches four, you lose your asset for good.",
    "negation": "The sole leader may cancel a drop from their liability, but it grows by two.",
    "tie": "A tie that matters takes one more bare note each. Higher wins.",
    "toll": "Those who missed the last scene burn their top note to join this one, or sit it out.",
    "interlude": "Whoever came last tells a short scene alone, gains one Desire, and directs the next.",
    "director": "The Director sets the scene and plays the extras. Usually it's the last winner.",
    "showdown": "The last scene pays thirteen Desire, and marks have no limit. Then the most Desire wins.",
    "leaving": "Stepping out costs nothing. Leaving the game is for good, unless you undo it.",
    "win": "The most Desire at the end takes the prize. Second lives, damaged. The rest die.",
}


def lessons(state: State) -> dict[str, str]:
    scene, wait = state.scene, state.waiting
    later = scene.number != "1.1"
    due = {
        "premise": (
            scene.number == "1.1" and scene.phase is Phase.PREPARING,
            "You all want one thing, and only one can have it. Give your character a strength, the asset, "
            "and a weakness, the liability. Your sheet's first staff is your fuel for this city.",
        ),
        "telling": (
            wait is Wait.NARRATION,
            "The Director sets the scene, and you each say what your character does. Leave the outcome open. "
            "When it's ripe, call my name and say end scene.",
        ),
        "circling": (
            wait is Wait.CIRCLING,
            "In secret, circle one note on this staff. The highest wins, and it's spent.",
        ),
        "declaring": (
            wait is Wait.DECLARATION,
            "Name your note, then any extras that you earned, such as asset or locale.",
        ),
        "winning": (later, "The winner tells how the scene ends, and answers its question."),
        "marks": (
            scene.number == "1.2" and wait is Wait.CIRCLING,
            "You may circle marks too. Sharps and staccati add one. Flats and rests take one off a rival.",
        ),
        "liability": (scene.number == "1.4" and wait is Wait.NARRATION, RULES["liability"]),
        "extras": (scene.number == "1.5" and wait is Wait.NARRATION, f"{RULES['lyric']} {RULES['chord']}"),
        "interlude": (scene.entry.interlude, RULES["interlude"]),
        "tie": (wait is Wait.TIEBREAK, "The higher wins, and marks don't count."),
        "negation": (wait is Wait.NEGATION, RULES["negation"]),
        "travel": (
            wait is Wait.DESTINATION,
            "Everyone moves to the staff that's picked. Say: next stop Lisbon, staff three.",
        ),
        "toll": (wait is Wait.TOLL, RULES["toll"]),
        "impaired": (any(state.standing(name).impaired for name in state.present), RULES["impaired"]),
        "bid": (wait is Wait.BID, "The highest note directs the last scene, but every bid is spent."),
        "showdown": (scene.number == DENOUEMENT and wait is Wait.START, f"{RULES['showdown']} {RULES['experience']}"),
    }
    return {key: lesson for key, (now, lesson) in due.items() if now}


def rule(state: State, topic: str) -> str:
    for mark in state.house_rules.marks:
        if mark.name == topic:
            effect = "adds {} to your note" if mark.effect == "bump" else "takes {} off a rival's note"
            return f"Each {mark.name} {effect.format(number(mark.size))}. Up to {number(mark.cap)} a scene."
    if topic == "lose":
        return _losing(state)
    if topic == "lyric" and not state.lyrics:
        return "Lyrics are off at this table."
    uncapped = state.scene.number == DENOUEMENT
    return RULES[topic].replace("Up to three a scene.", "No limit in the Showdown.") if uncapped else RULES[topic]


def may_use(state: State, query: c.MayUse) -> str:
    player = query.player or (state.called[0] if state.waiting is Wait.DECLARATION else None)
    if not player:
        raise ask_who("Who's asking?", lambda name: c.MayUse(query.kind, query.owner, name))
    if state.scene.phase is Phase.PREPARING:
        state = state.with_scene(opening={name: state.standing(name) for name in state.present})
    scene, kind = state.scene, query.kind
    if scene.entry.interlude or state.ending:
        return "Nothing burns now."
    if player not in scene.cast:
        return f"No: {player} isn't in this scene."
    rival = next((name for name in scene.cast if name != player), None)
    claim = Claim(kind, 1, (query.owner or rival) if kind in DROPS else None)
    _, left_out = vet(state, scene, player, scene.play(player), [claim])
    if left_out:
        return terms.left_out(left_out[0])
    lacking = kind is not Kind.CHORD and inventory.shortfall(
        state, scene, player, Play(None, (*scene.play(player).claims, claim))
    )
    worth = number(scoring.worth(scene, claim))
    effect = f"It takes {worth} off" if kind in DROPS else f"It adds {worth}"
    return lacking or ("Yes. " + (RULES["chord"] if kind is Kind.CHORD else f"{effect}, if the story earns it."))


def _losing(state: State) -> str:
    scene, entry = state.scene, state.scene.entry
    if scene.number == DENOUEMENT:
        return f"You can lose the Showdown and still win. {RULES['win']}"
    if entry.interlude:
        return "Nobody loses an interlude."
    fate = {
        None: "The winner picks the next city." if scene.number.endswith(".5") else "",
        Place.SECOND: "Only the top two play the next scene.",
        Place.LAST: "Last place misses the next scene." if scene.number == "2.1" else "Last place gets the interlude.",
    }[entry.also_decides]
    exposed = [name for name in scene.cast if scene.opening and scoring.invoked(scene, name)]
    demons = (
        f"The liability grows for {listed(exposed)}." if exposed else "If your liability was used, it grows by one."
    )
    return sentences(f"{capital(number(entry.desire))} Desire goes to another.", fate, demons)

"""The story that the table has told: each scene's question built on it, and the answers to questions about it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from assistant.games.macguffin import gist, terms
from assistant.games.macguffin.script import SCRIPT
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import TRAITS, State, Trait
from assistant.language.speech import PlainWording, Reply
from assistant.language.words import split

_BUILT_ON = {"2.1": "1.5", "2.2": "2.1", "2.5": "2.4", "3.5": "3.4", "4.2": "4.1", "4.4": "4.2", "4.5": "4.4"}
"""The earlier answer that a scene's question starts from."""
_BY_NAME = ("1.5", "3.3", "4.1", "5")
"""Elsewhere it is called what it is, so that neither is forgotten."""
_WORDS_IN_A_QUESTION = 10
_WORDS_IN_A_TRAIT = 14
_MOST_READ_OUT = 3
_SMALL_WORDS = frozenset({"the", "a", "an", "of", "that", "this"})


def thing(state: State) -> str:
    """What the MacGuffin is called in passing."""
    return _named(state, by_name=True) or say("word.thing")


def _named(state: State, by_name: bool) -> str | None:
    answers = state.told.answers
    name, kind = gist.name(answers.get("1.4", "")), gist.thing(answers.get("1.1", ""))
    return (name or kind) if by_name else (kind or name)


def trait(state: State, player: str, which: Trait) -> str:
    """Short enough to say in passing, or empty."""
    return gist.clipped(text, _WORDS_IN_A_TRAIT) if (text := state.character(player).get(which)) else ""


def question(state: State, number: str) -> str:
    """As a scene is introduced: starting from an earlier answer, if there is one that is short enough."""
    answers, facts = state.told.answers, _known(state, number)
    if number == "2.1" and (where := gist.place(answers.get("1.5", ""))):
        plural = gist.plural(facts.get("thing", ""))
        return say("built.sighted_plural" if plural else "built.sighted", place=where, **facts)
    earlier = answers.get(_BUILT_ON.get(number, ""), "")
    if subject := facts.get({"3.1": "winner", "3.2": "loser"}.get(number, "")):
        earlier = state.character(subject).get("liability", "")
    if earlier := gist.short(earlier, _WORDS_IN_A_QUESTION):
        return say(f"built.{number}", earlier=earlier, **facts)
    return say(f"question.{number}", **facts)


def blank(state: State, number: str) -> str:
    """The question alone, for a page that shows the earlier answers above it."""
    return _blank(state.house_rules.genre, number, **_known(state, number))


@lru_cache(128)
def _blank(genre: str, number: str, **facts: str) -> str:
    """Every phone is sent the whole Script after every command."""
    return str(PlainWording(genre).say(say(f"question.{number}", **facts)))


def _known(state: State, number: str) -> dict[str, str]:
    """What the story has named so far."""
    duel = state.find("2.5") if number in ("3.1", "3.2") else None
    pair = duel.outcome.ranking if duel and duel.outcome else ("",)
    facts = {
        "thing": _named(state, by_name=number in _BY_NAME),
        "holder": gist.person(state.told.answers.get("2.2", "")),
        "winner": pair[0],
        "loser": pair[-1],
    }
    return {name: words for name, words in facts.items() if words}


def told(number: str, text: str, state: State) -> str:
    """An answer, with a few words in the story's own names to say what it answers."""
    return say(f"told.{number}", text=text, **_known(state, number))


def answers_to(state: State, scenes: Sequence[str]) -> str:
    answers = state.told.answers
    scenes = [number for number in scenes if number in SCRIPT] or list(answers)[-1:]
    if known := [told(number, answers[number], state) for number in scenes if number in answers]:
        return Reply(*known)
    if not scenes:
        return say("story.no_answers")
    settled = any(scene.number == scenes[0] for scene in state.settled)
    return say("story.never_told" if settled else "story.not_yet", scene=terms.scene(scenes[0]))


def character(state: State, player: str, which: Trait | None) -> str:
    traits, standing = state.character(player), state.standing(player)
    if which is None:
        lines = [
            say(f"character.{each}", player=player, text=traits[each], size=standing.liability)
            for each in TRAITS
            if each in traits
        ]
        opening = "" if "description" in traits or not lines else say("character.named", player=player)
        figures = say("character.desire", desire=standing.desire)
        lost = say("character.impaired") if standing.impaired else ""
        return Reply(opening, *lines or [say("character.blank", player=player)], figures, lost)
    words = say(f"trait.{which}", player=player, text=traits[which]) if which in traits else ""
    if which == "liability":
        return Reply(
            words, say("character.size" if words else "character.only_size", player=player, size=standing.liability)
        )
    lost = say("character.impaired") if which == "asset" and standing.impaired else ""
    return Reply(words or say("character.lacks", player=player, trait=which), lost)


def notes(state: State) -> str:
    kept = state.told.notes
    if not kept:
        return say("story.no_notes")
    key = "story.latest_notes" if len(kept) > _MOST_READ_OUT else "story.notes"
    return Reply(
        say(key, count=len(kept), read=_MOST_READ_OUT), *(_quoted(note.text) for note in kept[-_MOST_READ_OUT:])
    )


def look_up(state: State, text: str) -> str:
    wanted = set(split(text)) - _SMALL_WORDS
    found = [
        line for words, line in _all_told(state) if wanted and wanted <= {w.removesuffix("'s") for w in split(words)}
    ]
    return (
        Reply(*found[-_MOST_READ_OUT:])
        if found
        else say("story.nothing_on", text=gist.clipped(text, _WORDS_IN_A_TRAIT))
    )


def own_words(state: State) -> list[str]:
    """Everything that the table has dictated."""
    return [words for words, _ in _all_told(state)]


def _all_told(state: State) -> Iterator[tuple[str, str]]:
    for player in state.players:
        for which, text in state.character(player).items():
            yield text, say(f"trait.{which}", player=player, text=text)
    for number, text in state.told.answers.items():
        yield text, told(number, text, state)
    for note in state.told.notes:
        yield note.text, _quoted(note.text)


def _quoted(text: str) -> str:
    return say("story.quoted", text=text)

"""Reads what is said while a game is set up, when any word that Maestro does not know may be someone's name."""

from dataclasses import replace

from assistant.games.players import Join, Rename
from assistant.language.compound import Instead
from assistant.language.guessing import Fit
from assistant.language.heard import Heard
from assistant.language.language import LONGEST_LINE
from assistant.language.meaning import LIKELY, Meaning, meaning
from assistant.language.names import closest, is_listed, is_spelling, names_in, respelled, settled
from assistant.language.phrase import Command
from assistant.language.wordings import OTHER
from assistant.table import lobby
from assistant.table.lobby import AddPlayers, ChooseGame, Lobby, Meant, OneAtATime, Replace

_MOST_IN_DOUBT = 1
"""Names in one list. A single one is mended sooner than the list is said again."""


def read(setting_up: Lobby, wake_word: str, heard: Heard, fit: Fit) -> Meaning:
    if len(heard.text) > LONGEST_LINE:
        return Meaning(None, OTHER)
    nameless = lobby.language_of(wake_word, ())
    if (parse := nameless.parse(heard.text)) and parse.value and not parse.free_words:
        return Meaning(parse.value, heard.text, listed=True)
    text = respelled(heard.text, heard.transcribed)
    names = names_in(text, nameless, setting_up.players, heard.transcribed)
    if not (setting_up.game or setting_up.players) and len(names) == 1 and not is_listed(names[0]):
        names = []  # it may as well be a game that Maestro does not know
    language = lobby.language_of(wake_word, (*setting_up.players, *names))
    found = meaning(language, Heard(text, None), fit)
    if isinstance(found.command, Instead):
        found = _instead(meaning(language, Heard(found.command.text, None), fit))
    if is_spelling(heard.text) and len(names) == 1 and not setting_up.one_at_a_time:
        return Meaning(Meant((names[0],)) if closest(names[0], setting_up.players) else AddPlayers((names[0],)), text)
    if found.command and found.odds < LIKELY:
        return Meaning(None, OTHER)
    if heard.transcribed and text == heard.text:
        return _as_heard(found, heard, setting_up, wake_word)
    return found


def holds_a_new_name(command: Command) -> bool:
    """A recogniser would have bent any such name into one that it lists."""
    return bool(_names_of(command)) or isinstance(command, Join | Rename)


def _instead(meant: Meaning) -> Meaning:
    return replace(meant, command=Meant(meant.command.players)) if isinstance(meant.command, AddPlayers) else meant


def _as_heard(found: Meaning, heard: Heard, setting_up: Lobby, wake_word: str) -> Meaning:
    """With each name as the transcripts and the recogniser together make it out."""
    command, nameless = found.command, lobby.language_of(wake_word, ())
    rivals = [_names_of(rival) for rival in heard.rivals]
    others = [names_in(text, nameless, setting_up.players, transcribed=True) for text in heard.alternatives]
    if isinstance(command, Replace):
        old = command.old if command.old in setting_up.players else closest(command.old or "", setting_up.players)
        new, _ = settled([name for name in command.new if name], others, rivals)
        return replace(found, command=Replace(old or command.old, tuple(new)))
    if not isinstance(command, AddPlayers | ChooseGame | Meant) or None in command.players:
        return found
    names, in_doubt = settled([name for name in command.players if name], others, rivals)
    if in_doubt > _MOST_IN_DOUBT and isinstance(command, AddPlayers) and found.sure and not setting_up.players:
        return replace(found, command=OneAtATime())
    return replace(found, command=replace(command, players=tuple(names)))


def _names_of(command: Command) -> list[str]:
    if isinstance(command, Replace):
        return [name for name in command.new if name]
    return [name for name in command.players if name] if isinstance(command, AddPlayers | ChooseGame | Meant) else []

"""Reads what is said while a game is set up, when any word that Maestro does not know may be someone's name."""

import re
from dataclasses import replace

from assistant.games.players import Join, Rename
from assistant.language.compound import Instead
from assistant.language.guessing import Fit
from assistant.language.heard import Heard
from assistant.language.language import LONGEST_LINE
from assistant.language.meaning import LIKELY, Meaning, meaning
from assistant.language.names import closest, is_listed, is_spelling, names_in, respelled
from assistant.language.phrase import Command
from assistant.language.wordings import OTHER
from assistant.table import lobby
from assistant.table.heard_names import Knows, as_spelled, is_a_list, names_of, voted_change, voted_list
from assistant.table.lobby import AddPlayers, ChooseGame, Lobby, Meant, OneAtATime, Replace

_MOST_IN_DOUBT = 2
"""Names in one list. So few are mended sooner than the list is said again."""
_SPELLS = re.compile(r"\W*(?:(?:no|it|it's|its|is|this|that's)\W+){1,2}spel", re.I)
_MENDS = re.compile(r"\W*(no|sorry)\b\W*(i said|i meant|it's)\b", re.I)


def read(setting_up: Lobby, wake_word: str, heard: Heard, fit: Fit, knows: Knows) -> Meaning:
    if len(heard.text) > LONGEST_LINE:
        return Meaning(None, OTHER)
    nameless = lobby.language_of(wake_word, ())
    if (parse := nameless.parse(heard.text)) and parse.value and not parse.free_words:
        return Meaning(parse.value, heard.text, listed=True)
    text = respelled(heard.text, heard.transcribed)
    names = names_in(text, nameless, setting_up.players, heard.transcribed)
    if not (setting_up.game or setting_up.players) and len(names) == 1 and not is_listed(names[0]):
        names = []  # it may as well be a game that Maestro does not know
    spelt = text != heard.text
    if spelt and heard.transcribed and names and setting_up.players and _SPELLS.match(heard.text):
        return Meaning(Meant((as_spelled(names[0], knows),)), text)
    if spelt and heard.transcribed and len(names) == 1:
        text, names = text.replace(names[0], mended := as_spelled(names[0], knows)), [mended]
    language = lobby.language_of(wake_word, (*setting_up.players, *names))
    found = meaning(language, Heard(text, None), fit)
    if isinstance(found.command, Instead):
        found = _instead(meaning(language, Heard(found.command.text, None), fit))
    if found.command and found.odds < LIKELY:
        found = Meaning(None, OTHER)
    if not (found.command or setting_up.game):  # a title is no word to the transcriber, so a later guess may have it
        others = (meaning(nameless, Heard(other, None), fit) for other in heard.alternatives)
        found = next((each for each in others if isinstance(each.command, ChooseGame) and each.sure), found)
    if spelt and len(names) == 1 and (is_spelling(heard.text) or not found.sure or not found.command):
        mends = closest(names[0], setting_up.players) and not setting_up.one_at_a_time
        return Meaning((Meant if mends else AddPlayers)((names[0],)), text)
    return _as_heard(found, heard, setting_up) if heard.transcribed and not spelt else found


def holds_a_new_name(command: Command) -> bool:
    """A recogniser would have bent any such name into one that it lists."""
    return bool(names_of(command)) or isinstance(command, Join | Rename)


def _instead(meant: Meaning) -> Meaning:
    return replace(meant, command=Meant(meant.command.players)) if isinstance(meant.command, AddPlayers) else meant


def _as_heard(found: Meaning, heard: Heard, setting_up: Lobby) -> Meaning:
    """With each name as the transcripts and the recogniser together make it out."""
    command, seated = found.command, setting_up.players
    if change := voted_change(heard, seated):
        return Meaning(change, heard.text)
    if isinstance(command, Replace) and command.old and command.old not in seated:
        return replace(found, command=replace(command, old=closest(command.old, seated) or command.old))
    as_read = isinstance(command, AddPlayers | Meant)
    if not heard.named or (command and found.sure and not as_read):
        return found
    votes = voted_list(heard, seated, setting_up.most_seats)
    names = tuple(vote.name for vote in votes)
    if not (names and (as_read or is_a_list(heard, names))):
        return found
    mends = bool(seated) and (isinstance(command, Meant) or bool(_MENDS.match(heard.text)))
    in_doubt = sum(not vote.sure for vote in votes) > _MOST_IN_DOUBT and not seated
    # A list that is said again, and comes out the same, would come out so a third time.
    if in_doubt or (mends and len(names) > 1 and names == seated):
        return Meaning(OneAtATime(), heard.text)
    return Meaning((Meant if mends else AddPlayers)(names), heard.text, sure=found.sure or len(names) > 1)

"""Tells the ears how things stand at the table."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from assistant.games.commands import Yes
from assistant.games.game import Game
from assistant.games.shelf import GAMES
from assistant.hearing.moment import Moment
from assistant.table.dialogue import Dialogue
from assistant.table.lobby_talk import holds_a_new_name

_YES_OR_NO = ("Yes", "Yeah", "No", "Nope")
"""One short word gives a transcriber too little to go on."""


def moment(dialogue: Dialogue) -> Moment:
    return Moment(dialogue.expecting, dialogue.dictating, partial(_terms_at, dialogue), holds_a_new_name)


def terms(game: Game[Any], state: Any, players: Sequence[str]) -> Sequence[str]:
    """What the transcriber leans towards."""
    return (*players, game.title, *game.vocabulary(state))


def _terms_at(dialogue: Dialogue) -> Sequence[str]:
    table, answers = dialogue.table, _YES_OR_NO if dialogue.expects(Yes()) else ()
    if session := table.session:
        return (*answers, *terms(session.game, session.state, (*session.seating.players, *table.call_names.values())))
    titles = () if table.lobby.game else (game.title for game in GAMES.values())
    return (*answers, *table.lobby.players, *titles)

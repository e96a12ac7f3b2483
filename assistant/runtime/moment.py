"""Tells the ears how things stand at the table."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from assistant.games.game import Game
from assistant.hearing.moment import Moment
from assistant.table.dialogue import Dialogue
from assistant.table.lobby_talk import holds_a_new_name
from assistant.table.table import Table


def moment(dialogue: Dialogue) -> Moment:
    return Moment(dialogue.wants_words, dialogue.dictating, partial(_terms_at, dialogue.table), holds_a_new_name)


def terms(game: Game[Any], state: Any, players: Sequence[str]) -> Sequence[str]:
    """What the transcriber leans towards."""
    return (*players, game.title, *game.vocabulary(state))


def _terms_at(table: Table) -> Sequence[str]:
    if session := table.session:
        return terms(session.game, session.state, (*session.seating.players, *table.call_names.values()))
    return table.lobby.players

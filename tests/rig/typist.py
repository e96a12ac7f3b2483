from contextlib import ExitStack

from assistant import settings
from assistant.cli.play import Setup, sit_down
from assistant.games.shelf import GAMES
from assistant.language.speech import PlainWording
from assistant.runtime.app import App


class Typist:
    """Plays at a real table, by typing."""

    def __init__(self, folder, game, players, toml=None, sound=str):
        if toml is not None:
            (folder / "settings.toml").write_text(toml)
        self._stack = ExitStack()
        setup = Setup(folder, GAMES.get(game), list(players))
        self.table, self.greeting = self._stack.enter_context(sit_down(setup, settings.load(folder), sound))
        self.table.wording = PlainWording(self.table.wording.genre)
        self.replies = []
        self.app = App(self.table, lambda _, reply: self.replies.append(reply))
        self.app.open(self.greeting)

    def stand_up(self):
        self._stack.close()

    def say(self, lines):
        """Types lines parted by semicolons, each of which must be carried out. Returns the last reply."""
        for line in lines.split(";"):
            said = self._expect("done", line)
        return said

    def asked(self, line):
        return self._expect("asked", line)

    def refused(self, line):
        return self._expect("refused", line)

    def type(self, line):
        already = len(self.replies)
        self.app.type(line)
        return self.replies[already]

    @property
    def state(self):
        return self.table.public()

    @property
    def waiting(self):
        waiting = self.state["waiting"]
        return " ".join([waiting["for"], *waiting["from"]])

    def each(self, key):
        return [player[key] for player in self.state["players"].values()]

    def _expect(self, status, line):
        before = None if status == "done" else self.state
        reply = self.type(line)
        assert reply.status == status, f"{line!r} was {reply.status}: {reply.said}"
        assert status == "done" or self.state == before
        return reply.said

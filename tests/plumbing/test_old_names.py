"""The names of earlier releases lead to today's things, and the project itself uses none."""

import re
import subprocess
import sys

from plumbing.old_names import TABLE
from tests.rig import ROOT

OLD_PROGRAM = """
import importlib, pathlib, pkgutil, sys
from plumbing.old_names import TABLE

for old, successors in TABLE["modules"].items():
    importlib.import_module(old)
    for successor in successors:
        importlib.import_module(successor)
for module, names in TABLE["names"].items():
    for old, new in names.items():
        assert getattr(importlib.import_module(module), old) is pkgutil.resolve_name(new), (module, old)

from assistant.evening import Evening
from assistant.journal import Journal
from assistant.settings import Settings
from assistant.songbook import Songbook
from assistant.table import Table
from assistant.terminal import Terminal

folder = pathlib.Path(sys.argv[1])
table = Table(Journal(folder), Settings(), songbook=(songs := Songbook(folder / "songs")))
evening = Evening(table, Terminal(True).show, stage=None)
evening.open(table.resume())
assert (table.sitting, evening.stage, table.jukebox.songbook) == (None, None, songs)

from assistant.games.shelf import GAMES
from assistant.librarian import Librarian
from assistant.opening import Lineup
from assistant.referee import Referee, before_the_prompt, rehearse

table.start(Lineup(GAMES["muse"], ["Ana", "Ben"]))
referee = Referee(table.jukebox, Librarian(songs, table.workshop))
assert "Ben" in rehearse(table.sitting, move := table.read("Ben narrates"))
assert (referee.obey(table.sitting, move) and table.public()["narrator"]) == "Ben"
assert (referee.obey(table.sitting, table.read("undo")) and table.public()["narrator"]) is None
assert before_the_prompt("Ten. Otto?", ["A lesson."], "Otto?") == "Ten. A lesson. Otto?"

from assistant.games.macguffin.genres import Genre
from assistant.games.macguffin.script import Casting, Entry, Place
from assistant.games.muse.teaching import IDEAS, RULES

assert Genre({"scene": "reel"}, {"city": ("Oslo",)}).retell("One scene") == "One reel"
assert Entry("1.1", Casting.EVERYONE, 1, "Who?", Place.LAST).question == "Who?"
assert RULES["crisis"].startswith("The story's big Question") and IDEAS["question"][0].startswith("Will ")
"""


def test_a_program_with_the_old_names_runs(tmp_path):
    # In a process of its own, since the first old name changes today's classes.
    run = subprocess.run([sys.executable, "-c", OLD_PROGRAM, tmp_path], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert '"waiting": {"for": "game"' in run.stdout


def test_the_project_uses_no_old_module():
    old = re.compile("|".join(rf"\b{re.escape(module)}\b" for module in TABLE["modules"]))
    folders = ("assistant", "audio", "hardware", "bench", "tests", "scripts", "systemd", "docs")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*") if file.is_file()]
    texts = {file.name + str(at): file.read_text(errors="replace") for at, file in enumerate(files) if _is_text(file)}
    assert [name for name, text in texts.items() if old.search(text)] == []


def _is_text(file):
    return file.suffix in ("", ".py", ".md", ".service") and not file.samefile(__file__)

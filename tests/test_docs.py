"""Every example in the docs is run."""

import os
import re
import shlex
import shutil

import pytest

from assistant import settings
from assistant.games import common
from assistant.games.shelf import GAMES
from assistant.sheets import troupe
from assistant.table import lobby
from assistant.table.grammar import game_language
from tests.rig import ROOT, maestro

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PLAYERS = ["Vera", "Otto", "Ana", "Ben", "Cleo", "Mickey"]
PLAIN = str.maketrans("“”", '""')


def blocks(kind):
    found = [
        (page.stem, block)
        for page in PAGES
        for block in re.findall(rf"```{kind}\n(.*?)```", page.read_text(), re.DOTALL)
    ]
    return pytest.mark.parametrize("block", [block for _, block in found], ids=[name for name, _ in found])


@blocks("console")
def test_a_command_prints_what_is_shown(block, tmp_path):
    shutil.copy(troupe.locate("character:Vera"), tmp_path / "tune.abc")
    for example in block.split("$ maestro ")[1:]:
        command, *shown = example.splitlines()
        typed = [line[2:] for line in shown if line.startswith("> ")]
        run = maestro(*shlex.split(command), typed="\n".join(typed), cwd=tmp_path, env={"XDG_DATA_HOME": str(tmp_path)})
        assert run.returncode == 0, run.stderr
        printed, expected = (
            [line for line in lines if not line.startswith("> ")] for lines in (run.stdout.splitlines(), shown)
        )
        assert printed == expected or not shown


@blocks("toml")
def test_settings_load_and_change_something(block, tmp_path):
    (tmp_path / "settings.toml").write_text(block)
    assert settings.load(tmp_path) != settings.Settings()


@blocks("sh")
def test_a_long_command_exists_with_its_options(block):
    """These need a table or a Pi, or are this suite itself. Other tests run what they start."""
    for line in block.splitlines():
        program, *arguments = shlex.split(line.removeprefix("sudo "), comments=True)
        assert program == "maestro" or os.access(ROOT / program, os.X_OK)
        if program in ("maestro", "scripts/run"):
            assert maestro(*arguments, "--help").returncode == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_quoted_phrases_are_understood_and_links_lead_somewhere(page):
    languages = [game_language(game, PLAYERS, "Maestro", {"number two": "a"})[0] for game in GAMES.values()]
    languages.append(lobby.language("Maestro"))
    text = " ".join(page.read_text().split())
    phrases = {*re.findall("“(.*?)”", text)} - {"Maestro"}
    assert [phrase for phrase in phrases if not any(language.read(phrase) for language in languages)] == []
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
        target = page.parent / (path or page.name)
        assert target.exists()
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_phrase_list_is_current():
    sections = {
        "Setting up": lobby.PHRASES,
        **{game.title: game.phrases for game in GAMES.values()},
        "At any time": (*common.IN_A_GAME, *common.ANYWHERE),
    }
    text = "# What to say\n\nBegin with “Maestro”, unless it has just asked you. Each has other wordings too.\n"
    for title, phrases in sections.items():
        text += f"\n## {title}\n\n| Say | What it does |\n|---|---|\n"
        text += "".join(
            f"| “{phrase.example}” | {phrase.does.translate(PLAIN)} |\n" for phrase in phrases if phrase.example
        )
    if os.environ.get("REWRITE_DOCS"):
        (ROOT / "docs/phrases.md").write_text(text)
    assert (ROOT / "docs/phrases.md").read_text() == text, "run with REWRITE_DOCS=1"

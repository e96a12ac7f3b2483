"""The `maestro` command."""

import gc
import logging
import os
import sys

# Before numpy loads: its maths library would otherwise spin a thread on every core for arrays this small.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import typer

from assistant.cli import games, playing, scores
from plumbing.errors import MaestroError

app = typer.Typer(
    help="An offline voice assistant that referees story games. With no command, it plays.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("play")(playing.play)
app.command("demo")(playing.demo)
app.command("doctor")(playing.doctor)
app.command("hear")(playing.hear)
app.command("sheet")(scores.read_sheet)
app.command("add")(scores.add)
app.command("soundtrack")(scores.soundtrack)
app.command("print")(scores.print_pages)
app.command("games")(games.games)
app.command("case-file")(games.case_file)
app.command("export")(games.export)
app.command("import")(games.import_game)


def main() -> None:
    gc.set_threshold(20_000)  # at the usual 700, building the phrase graph is mostly a search for garbage
    logging.basicConfig(format="%(message)s")
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "play")
    try:
        app(arguments, prog_name="maestro")
    except MaestroError as error:
        sys.exit(f"maestro: {error}")

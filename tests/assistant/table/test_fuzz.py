"""Damaged input gets a refusal that names its cause, and never another kind of failure."""

import io
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import settings
from assistant.errors import UserError
from assistant.music.library import Library
from assistant.sheets import troupe
from assistant.sheets.reader import read
from tests.rig import ROOT
from tests.rig.scores import FIVE_LINES


def mangled(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randint(0, len(data)), chance.randint(0, len(data))
        data[at : at + chance.randrange(8)] = chance.choice(
            [chance.randbytes(1), b"", b"9" * 30, data[other : other + 20]]
        )
    return bytes(data)


@pytest.mark.parametrize(
    "sample",
    [FIVE_LINES.encode(), troupe.locate("character:Vera"), ROOT / "tests/fixtures/smoke-and-sapphires-lilypond.pdf"],
    ids=["musicxml", "abc", "pdf"],
)
def test_scores(tmp_path, sample):
    outcomes = set()
    for seed in range(30):
        (tmp_path / "a").write_bytes(
            mangled(sample if isinstance(sample, bytes) else sample.read_bytes(), Random(seed))
        )
        try:
            outcomes.add(type(read(tmp_path / "a").public()))
        except UserError as error:
            outcomes.add(str(error).count("\n"))
    assert outcomes <= {dict, 0}


def test_settings(tmp_path):
    sample, refused = (ROOT / "tests/fixtures/format-1/settings.toml").read_bytes(), 0
    for seed in range(500):
        (tmp_path / "settings.toml").write_bytes(mangled(sample, Random(seed)))
        try:
            settings.load(tmp_path)
        except UserError:
            refused += 1
    assert 0 < refused < 500


@given(name=st.text(st.sampled_from("./\\\0 é\udcff$") | st.characters(), max_size=300))
def test_an_upload_lands_in_the_songs_folder_whatever_its_name(tmp_path_factory, name):
    library = Library(tmp_path_factory.getbasetemp() / "uploads")
    with suppress(UserError):
        assert library.add(f"{name}.mp3", io.BytesIO(b"X:1\nK:C\nCDEF|")) in library.files()


@pytest.mark.parametrize("game", ["macguffin", "muse"])
def test_a_jumble_of_the_games_own_words_is_always_answered(sit, game):
    table, chance = sit("Vera Otto Lola", game), Random(0)
    for _ in range(600):
        words = [
            *table.table.language.graph.sample(chance),
            *table.table.language.graph.sample(chance)[: chance.randrange(2)],
        ]
        line = (
            mangled(" ".join(words).encode(), chance).decode(errors="replace")
            if chance.random() < 0.3
            else " ".join(words)
        )
        assert table.type(f"please {line}").status in ("done", "asked", "refused", "unknown")

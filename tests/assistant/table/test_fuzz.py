"""Damaged input gets a refusal that names its cause, and never another kind of failure."""

import io
import tomllib
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from random import Random
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import settings
from assistant.encoding import as_text
from assistant.errors import UserError
from assistant.music.library import Library
from assistant.sheets import troupe
from assistant.sheets.reader import read
from tests.rig import ROOT
from tests.rig.scores import FIVE_LINES


def heights(path):
    return Counter(height for staff in read(path).public()["staffs"] for height, _ in staff["notes"])


def flattened(table, section=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{section}{key}.")
        else:
            yield section + key, tuple(value) if isinstance(value, list) else value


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
def test_a_damaged_score_is_refused_in_one_line_or_keeps_most_of_its_notes(tmp_path, sample):
    whole, path = sample if isinstance(sample, bytes) else sample.read_bytes(), tmp_path / "a"
    path.write_bytes(whole)
    clean, kept, refusals = heights(path), [], []
    for seed in range(30):
        path.write_bytes(mangled(whole, Random(seed)))
        try:
            kept.append((heights(path) & clean).total() / clean.total())
        except UserError as error:
            refusals.append(str(error))
    assert [each for each in refusals if "\n" in each or not each.endswith((".", "?")) or "Error" in each] == []
    assert not kept or median(kept) > 0.95
    assert all(share > 0 for share in kept)


def test_damaged_settings_are_refused_by_name_or_read_as_they_now_stand(tmp_path):
    sample, path, refusals = (
        (ROOT / "tests/fixtures/format-1/settings.toml").read_bytes(),
        tmp_path / "settings.toml",
        [],
    )
    for seed in range(500):
        path.write_bytes(damaged := mangled(sample, Random(seed)))
        try:
            loaded = asdict(settings.load(tmp_path))
        except UserError as error:
            refusals.append(str(error))
        else:
            written = dict(flattened(tomllib.loads("\n".join(as_text(damaged).splitlines()))))
            expected, read_as = dict(flattened(asdict(settings.Settings()))) | written, dict(flattened(loaded))
            marks = zip(expected.pop("macguffin.marks"), read_as.pop("macguffin.marks"), strict=True)
            assert all(given.items() <= taken.items() for given, taken in marks)
            assert read_as == expected
    assert [each for each in refusals if not each.startswith(f"{path}: ") or "\n" in each] == []
    assert 250 < len(refusals) < 498


@given(name=st.text(st.sampled_from("./\\\0 é\udcff$") | st.characters(), max_size=300))
def test_an_upload_lands_in_the_songs_folder_whatever_its_name(tmp_path_factory, name):
    library = Library(tmp_path_factory.getbasetemp() / "uploads")
    with suppress(UserError):
        assert library.add(f"{name}.mp3", io.BytesIO(b"X:1\nK:C\nCDEF|")) in library.files()


@pytest.mark.parametrize("game", ["macguffin", "muse"])
def test_a_jumble_of_the_games_own_words_changes_the_game_only_when_done_and_is_stored_whole(sit, game):
    table, chance, statuses = sit("Vera Otto Lola", game), Random(0), Counter()
    sample = table.table.language.graph.sample
    for _ in range(300):
        line = " ".join([*sample(chance), *sample(chance)[: chance.randrange(2)]])
        if chance.random() < 0.3:
            line = mangled(line.encode(), chance).decode(errors="replace")
        before, reply = table.state, table.type(f"please {line}")
        statuses[reply.status] += 1
        assert reply.status == "done" or (table.state == before and reply.said), line
        if not table.table.session:
            table.say("cancel")
    assert set(statuses) == {"done", "asked", "refused", "unknown"}
    played = table.table.session.state
    assert sit(None).table.session.state == played

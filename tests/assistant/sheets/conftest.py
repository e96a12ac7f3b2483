import pytest

from assistant.sheets.reader import read


@pytest.fixture
def reading(tmp_path):
    def reading(contents, name="song.musicxml"):
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return read(tmp_path / name)

    return reading

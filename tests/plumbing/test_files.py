import pytest

from plumbing.files import written_whole


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    def write(text, then=lambda: None):
        with written_whole(tmp_path / "kept") as draft:
            draft.write_text(text)
            then()

    write("first")
    with pytest.raises(ZeroDivisionError):
        write("half", lambda: 1 / 0)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"kept": "first"}

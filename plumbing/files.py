"""Writing a file so that nobody ever finds half of it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Gives a hidden name to write under. If all goes well, that file reaches the disk and then becomes `path`."""
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        yield draft
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

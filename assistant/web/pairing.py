"""Who may come in, and whose seat is whose. Kept on disk, so that a restart turns nobody out."""

import hashlib
import json
import secrets
import threading
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from assistant.games.plan import Refused
from plumbing.files import written_whole

_LETTERS = "ACDEFHJKMNPRTWXY"
_CODE_LENGTH = 6
_WRONG_EACH, _WRONG_IN_ALL, _FORGOTTEN_AFTER = 5, 30, 60.0
_MOST_PHONES = 200
_HANDOVER_SECONDS = 120.0


class TooManyGuesses(Refused):
    """No code is tried, right or wrong, until the wrong ones are a minute old."""


class Pairing:
    """Which phones have joined, and their seats. Used from the server's thread and the table's."""

    def __init__(self, path: Path):
        self._path = path
        self._lock = threading.Lock()
        self._wrong: deque[tuple[float, str]] = deque()
        self._asking: dict[str, tuple[str, float]] = {}
        self.code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
        self._seats: dict[str, str | None] = {}
        """By the digest of each phone's cookie."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            kept = json.loads(path.read_text())
            self.code, self._seats = str(kept["code"]), dict(kept["phones"])
        self._save()

    def admit(self, code: str, address: str) -> str:
        """Returns the cookie for a new phone."""
        with self._lock:
            while self._wrong and time.monotonic() - self._wrong[0][0] > _FORGOTTEN_AFTER:
                self._wrong.popleft()
            if len(self._wrong) >= _WRONG_IN_ALL or sum(who == address for _, who in self._wrong) >= _WRONG_EACH:
                raise TooManyGuesses("Too many wrong codes. Wait a minute.")
            if not secrets.compare_digest("".join(code.upper().split()).encode(errors="replace"), self.code.encode()):
                self._wrong.append((time.monotonic(), address))
                raise Refused("That isn't this table's code.")
            if len(self._seats) >= _MOST_PHONES:
                del self._seats[min(self._seats, key=lambda phone: self._seats[phone] is not None)]
            cookie = secrets.token_urlsafe(32)
            self._seats[_digest(cookie)] = None
            self._save()
            return cookie

    def phone(self, cookie: str) -> str | None:
        return _digest(cookie) if _digest(cookie) in self._seats else None

    def seat(self, phone: str) -> str | None:
        return self._seats.get(phone)

    def taken(self) -> set[str]:
        with self._lock:
            return set(filter(None, self._seats.values()))

    def sit(self, phone: str, seat: str) -> bool:
        """False if another phone has the seat, and the table must now hand it over."""
        with self._lock:
            if any(held == seat and other != phone for other, held in self._seats.items()):
                if self._asker(seat) not in (None, phone):
                    raise Refused("Another phone has just asked for that seat.")
                self._asking[seat] = phone, time.monotonic()
                return False
            self._seats[phone] = seat
            self._save()
            return True

    def leave(self, phone: str) -> None:
        with self._lock:
            self._seats[phone] = None
            self._save()

    def rename(self, names: Mapping[str, str]) -> None:
        """A phone stays with its player. One that held the new name from an earlier game gets nothing."""
        with self._lock:
            self._seats = {
                phone: names.get(seat or "", None if seat in names.values() else seat)
                for phone, seat in self._seats.items()
            }
            self._save()

    def hand_over(self, seat: str) -> None:
        with self._lock:
            if not (asker := self._asker(seat)):
                raise Refused(f"No phone has asked for {seat}'s seat.")
            self._seats = {phone: None if held == seat else held for phone, held in self._seats.items()} | {asker: seat}
            del self._asking[seat]
            self._save()

    def _asker(self, seat: str) -> str | None:
        phone, since = self._asking.get(seat, (None, 0.0))
        return phone if time.monotonic() - since < _HANDOVER_SECONDS else None

    def _save(self) -> None:
        with suppress(OSError), written_whole(self._path) as draft:  # if it fails, the seats last until a restart
            draft.touch(0o600)
            draft.write_text(json.dumps({"code": self.code, "phones": self._seats}))


def _digest(cookie: str) -> str:
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()

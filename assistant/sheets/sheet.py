"""What a page of music offers as a character. Plain data: the journal stores it, and the rules spend it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.errors import UserError
from assistant.language.words import counted

STAFFS = 5
_FEWEST_NOTES = 6


class SheetError(UserError):
    """The message says what is wrong with the score, and what to do about it."""


@dataclass(frozen=True)
class Staff:
    system: int
    notes: tuple[tuple[int, int], ...]
    """From left to right: the height of each note or chord's top, and its size."""
    sharps: int = 0
    flats: int = 0
    staccati: int = 0
    dots: int = 0
    rests: int = 0
    lyrics: tuple[int, ...] = ()
    """Which of the sheet's lyrics touch this staff."""
    page: int = 1

    @property
    def top(self) -> int:
        return max(self.notes)[0]

    @property
    def playable(self) -> bool:
        return len(self.notes) >= _FEWEST_NOTES


@dataclass(frozen=True)
class Sheet:
    title: str
    staffs: tuple[Staff, ...]
    chosen: tuple[int, ...]
    lyrics: tuple[str, ...] = ()
    laid_out: bool = False
    """The file had no line breaks, so only the sheet that Maestro prints matches these staffs."""
    source: str = ""
    """The file, to be engraved and played."""
    asset: str = ""
    liability: str = ""

    def staff(self, number: int) -> Staff:
        """Of the chosen five, from 1."""
        return self.staffs[self.chosen[number - 1]]

    def choosing(self, numbers: Sequence[int]) -> "Sheet":
        """With other staffs, numbered from 1 as `maestro sheet` lists them."""
        playable = {at + 1 for at, staff in enumerate(self.staffs) if staff.playable}
        if len(numbers) != STAFFS or len(set(numbers) & playable) != STAFFS:
            raise SheetError(f"Choose five different staffs from {', '.join(map(str, sorted(playable)))}.")
        return replace(self, chosen=tuple(number - 1 for number in numbers))

    def check_seatable(self) -> None:
        if len(self.chosen) < STAFFS:
            has = counted(len(self.chosen), "staff")
            raise SheetError(f"{self.title} has {has} with six notes or more, and a character needs five.")

    def public(self) -> dict[str, object]:
        staffs = [{**vars(staff), "lyrics": bool(staff.lyrics)} for staff in self.staffs]
        staffs = [{key: value for key, value in staff.items() if (key, value) != ("page", 1)} for staff in staffs]
        return {"title": self.title, "staffs": staffs, "chosen": self.chosen, "laid_out": self.laid_out}


def choose(staffs: Sequence[Staff]) -> tuple[int, ...]:
    return tuple(at for at, staff in enumerate(staffs) if staff.playable)[:STAFFS]

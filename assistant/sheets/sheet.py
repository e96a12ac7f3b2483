"""What a page of music offers as a character. Plain data: the journal stores it, and the rules spend it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.errors import UserError
from assistant.language.words import counted
from assistant.sheets.seen import Seen

STAFFS = 5
FEWEST_NOTES = 6


class SheetError(UserError):
    """The message says what is wrong with the score, and what to do about it."""


@dataclass(frozen=True)
class Staff:
    """The ink on one printed staff."""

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
    letters: str = ""
    """The name of each note or chord's top, where the clef is known."""
    seen: Seen | None = None
    """Only if it was read from a picture."""

    @property
    def top(self) -> int:
        return max(self.notes)[0]

    @property
    def playable(self) -> bool:
        return len(self.notes) >= FEWEST_NOTES

    def public(self) -> dict[str, object]:
        shown = {**vars(self), "lyrics": bool(self.lyrics)}
        return {
            key: value for key, value in shown.items() if key not in ("seen", "letters") and (key, value) != ("page", 1)
        }


@dataclass(frozen=True)
class Sheet:
    """The staffs of a page, and the five of them that are played."""

    title: str
    staffs: tuple[Staff, ...]
    chosen: tuple[int, ...]
    lyrics: tuple[str, ...] = ()
    """Each is empty if it was seen in a picture, whose words are not read."""
    laid_out: bool = False
    """The file had no line breaks or too few lines, so only the sheet that Maestro prints matches these staffs."""
    source: str = ""
    """The file, to be engraved and played."""
    asset: str = ""
    liability: str = ""
    from_picture: bool = False
    """A note or mark may have been missed, so the player's word beats these counts."""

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
            advice = " Get the whole page in the picture, or two pages side by side." if self.from_picture else ""
            raise SheetError(f"{self.title} has {has} with six notes or more, and a character needs five.{advice}")

    def public(self) -> dict[str, object]:
        staffs = [staff.public() for staff in self.staffs]
        return {
            "title": self.title,
            "staffs": staffs,
            "chosen": self.chosen,
            "laid_out": self.laid_out,
            "from_picture": self.from_picture,
        }


def choose(staffs: Sequence[Staff]) -> tuple[int, ...]:
    return tuple(at for at, staff in enumerate(staffs) if staff.playable)[:STAFFS]

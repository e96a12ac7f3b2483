"""A note's height on the staff, as people say it."""

from assistant.language.words import number


def position(height: int | None) -> str:
    if height is None:
        return "no note"
    if height > 9:
        return f"above {number(height - 9)}"
    if height < 1:
        return f"below {number(1 - height)}"
    return f"line {number((height + 1) // 2)}" if height % 2 else f"space {number(height // 2)}"

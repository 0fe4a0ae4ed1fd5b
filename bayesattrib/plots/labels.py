"""Names that fit on a plot."""

LONGEST = 28


def clipped(name: str) -> str:
    """A long name without its middle; file names tend to differ at their ends."""
    return name if len(name) <= LONGEST else f"{name[: LONGEST // 2 - 1]}…{name[-LONGEST // 2 :]}"

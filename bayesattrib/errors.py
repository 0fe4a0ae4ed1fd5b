"""The one exception that means "your input", as opposed to "our bug"."""

from collections.abc import Collection


class InputError(ValueError):
    """A file, table or option cannot be used. The message names it and the cause."""


def require_one_of(option: str, value: str, allowed: Collection[str]) -> None:
    """Refuse a setting that is not among the `allowed` names."""
    if value not in allowed:
        raise InputError(f"unknown {option} {value!r}; choose from {', '.join(allowed)}")

"""Saying what was merged or set aside as an edition's."""

from collections.abc import Mapping
from typing import Any

from bayesattrib.corpus.entries import some_of

UNDO = "--keep-editions undoes this."


def edition_notices(settings: Mapping[str, Any], respelt: Mapping[str, str]) -> list[str]:
    """Sentences on the `settings` and the `respelt` texts of some counts."""
    learned, notices = settings.get("learned") or {}, []
    if habits := learned.get("habits"):
        forms = len(learned["merges"]) + len(learned["partings"])
        notices.append(
            f"The known texts differ in spelling, so {forms:,} forms count "
            f"as other words: {'; '.join(habits)}. {UNDO}"
        )
    if marks := learned.get("marks"):
        notices.append(
            f"These marks go with an edition, so they are not counted: {' '.join(marks)} {UNDO}"
        )
    if respelt:
        first = next(iter(respelt))
        notices.append(
            f"Respelt as the known texts are: {some_of(list(respelt))}. In {first}: "
            f"{respelt[first]}. {UNDO}"
        )
    return notices

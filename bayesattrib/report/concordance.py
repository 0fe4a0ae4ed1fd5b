"""A word in its context, as the text prints it."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import regex

from bayesattrib.corpus.settings import Settings
from bayesattrib.counts.keys import letter_pattern
from bayesattrib.counts.words import EQUIVALENTS, HAS_UNSPACED
from bayesattrib.features.vocabulary import word_forms

WIDTH = 56  # characters on each side
APOSTROPHES = "'" + EQUIVALENTS["'"]


def pattern_for(word: str, settings: Mapping[str, Any]) -> regex.Pattern[str]:
    """Matches the spellings that were counted as this feature."""
    forms = word_forms(word)
    merges = {**settings.get("variants", {}), **Settings.of(settings).merges}
    forms += [form for form, counted in merges.items() if counted in forms]
    alike = {"'": f"[{APOSTROPHES}]"}
    alike |= {"u": "[uv]"} if settings.get("fold_uv") else {}
    alike |= {"i": "[ij]"} if settings.get("fold_ij") else {}
    spelled = "|".join("".join(alike.get(c, letter_pattern(c)) for c in form) for form in forms)
    if not HAS_UNSPACED.search(word):
        letter = r"[\p{L}\p{M}]"
        spelled = rf"(?:{spelled})(?<!{letter}(?:{spelled}))(?![{APOSTROPHES}]?{letter})"
    return regex.compile(spelled, regex.IGNORECASE)


def tidy(context: str, cut_word: str) -> str:
    """On one line, and without the word that the edge of a full context may have cut."""
    if len(context) == WIDTH:
        context = regex.sub(cut_word, "", context)
    return regex.sub(r"\s+", " ", context)


def concordance(
    text: str, pattern: regex.Pattern[str], most: int, start: int = 0
) -> list[dict[str, str]]:
    """The first uses of a word from `start` on: the `word`, and what is `before` and `after`."""
    return [
        {
            "before": tidy(text[max(found.start() - WIDTH, 0) : found.start()], r"^\S+\s+(?=\S)"),
            "word": found[0],
            "after": tidy(text[found.end() : found.end() + WIDTH], r"(?<=\S)\s+\S*$"),
        }
        for found in islice(pattern.finditer(text, start), most)
    ]

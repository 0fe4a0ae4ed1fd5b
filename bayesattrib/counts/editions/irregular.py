"""The one-off spellings and word divisions of an edition that differs in many habits.

Elsewhere a single pair of forms is an author's choice. Between two whole orthographies it is far
likelier to be theirs, as `vertue` and `my self` are.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

import numpy as np

from bayesattrib.counts.editions.contrast import MOST_DRIFT, STRAY_SHARE, Contrast
from bayesattrib.counts.editions.neighbours import Neighbours
from bayesattrib.counts.tokens import Tokens
from bayesattrib.counts.words import SIGNS

LEAST_LONE_USES = 15
CONTEXTS = 5

type Phrase = tuple[int, ...]  # one term's number, or two adjacent ones


def irregular_forms(tokens: Tokens, sides: np.ndarray) -> dict[str, str]:
    """Each form that one side has for a word, or two words, of the other's."""
    found: dict[str, str] = {}
    for own, other in ((sides > 0, sides < 0), (sides < 0, sides > 0)):
        for form, words in replacements(tokens, own, other):
            if found.keys().isdisjoint([form, *words]):
                found[form] = " ".join(words)
    targets = set(" ".join(found.values()).split())
    return {form: reading for form, reading in found.items() if form not in targets}


def replacements(
    tokens: Tokens, own: np.ndarray, other: np.ndarray
) -> Iterator[tuple[str, list[str]]]:
    """The forms of the `own` texts with what each replaces in the `other`, the commonest first."""
    numbers = {term: number for number, term in enumerate(tokens.terms) if term not in SIGNS}
    here, elsewhere = tokens.uses(own), tokens.uses(other)
    scale = tokens.lengths[own].sum() / tokens.lengths[other].sum()
    expected = here / scale
    is_own = (np.minimum(here, expected) >= LEAST_LONE_USES) & (elsewhere <= STRAY_SHARE * expected)
    is_own &= 2 * (tokens.table[own] > 0).sum(0) > own.sum()  # a name or a topic is in few of them
    common = [word for word, number in numbers.items() if elsewhere[number] >= LEAST_LONE_USES]
    forms = [form for form, number in numbers.items() if is_own[number]]
    readings = [
        (numbers[form], tuple(numbers[word] for word in reading))
        for form, reading in other_readings(forms, common)
        if all(word in numbers for word in reading)
    ]
    endings = {number for form, reading in readings for number in (form, *reading)}
    ours, theirs = (phrase_uses(tokens, side, endings) for side in (own, other))

    def contrast(variant: Phrase, usual: Phrase) -> Contrast:
        return Contrast(ours[variant], ours[usual], theirs[variant], theirs[usual], scale)

    # Many words are a letter apart, but only the same word follows what the form most often does.
    pairs = sorted((-n, tokens.terms[p[0]], p) for p, n in ours.items() if len(p) == 2)
    before = defaultdict(list)
    for *_, (first, last) in pairs:
        before[last].append(first)
    for form, reading in sorted(readings, key=lambda r: (-theirs[r[1]], tokens.terms[r[0]])):
        contexts = [contrast((first, form), (first, *reading)) for first in before[form][:CONTEXTS]]
        alike = [
            c for c in contexts if scale * c.usual_elsewhere >= c.usual + c.variant / MOST_DRIFT
        ]
        uses_alike, uses = (sum(c.variant for c in chosen) for chosen in (alike, contexts))
        is_alike = len(reading) > 1 or 2 * uses_alike > uses
        if is_alike and contrast((form,), reading).is_replaced:
            yield tokens.terms[form], [tokens.terms[number] for number in reading]


def other_readings(forms: list[str], common: list[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each form with the words that differ from it by one letter, and with its two parts."""
    links = Neighbours(common).of(forms)
    for (form, word), edit in zip(links.pairs, links.edits(), strict=True):
        if max(len(edit.variant), len(edit.usual)) == 1:
            yield forms[form], (common[word],)
    for form in forms:
        for place in range(1, len(form)):
            yield form, (form[:place], form[place:].removeprefix("'"))


def phrase_uses(tokens: Tokens, chosen: np.ndarray, endings: Collection[int]) -> Counter[Phrase]:
    """How often the chosen texts have each phrase that ends in one of these terms."""
    uses: Counter[Phrase] = Counter()
    for index in np.flatnonzero(chosen).tolist():
        text = tokens.texts[index]
        places = np.flatnonzero(np.isin(text, list(endings)))
        uses.update(zip(text[places].tolist(), strict=True))
        uses.update(zip(text[places - 1].tolist(), text[places].tolist(), strict=True))
    return uses

"""From habits to the forms that they merge."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.editions.accents import bare
from bayesattrib.counts.editions.contrast import Contrast
from bayesattrib.counts.editions.edits import EDGE, FEWER_ACCENTS, MORE_ACCENTS, Edit

MOST_EDITS = 4  # in one word, as in `poffeffed`
EDIT_COST = 30  # how much commoner a word must be to win from one edit further away


@dataclass(frozen=True)
class Habit:
    """An edit, with the word counts of the texts that have it and of those that do not."""

    edit: Edit
    here: Mapping[str, float]
    elsewhere: Mapping[str, float]
    scale: float

    @cached_property
    def by_letters(self) -> dict[str, list[str]]:
        """The other texts' words by their letters without accents."""
        words = defaultdict(list)
        for word in self.elsewhere:
            words[bare(word)].append(word)
        return words

    def touched(self, forms: Iterable[str]) -> Iterable[str]:
        """Those of the forms in which `undone` may find something."""
        if self.edit in (FEWER_ACCENTS, MORE_ACCENTS):
            return forms
        sign = self.edit.sign
        return [form for form in forms if sign in f"{EDGE}{form}{EDGE}"]

    def undone(self, form: str) -> Iterable[str]:
        """What the form may be without this habit."""
        if self.edit in (FEWER_ACCENTS, MORE_ACCENTS):
            return self.by_letters.get(bare(form), ())
        return self.edit.undone(form)

    def reversed(self) -> "Habit":
        """The other texts' way, seen as the habit."""
        return Habit(self.edit.reversed(), self.elsewhere, self.here, 1 / self.scale)

    def contrast(self, variant: str, usual: str) -> Contrast:
        """The uses of one pair of forms."""
        here, elsewhere = self.here.get, self.elsewhere.get
        return Contrast(
            here(variant, 0), here(usual, 0), elsewhere(variant, 0), elsewhere(usual, 0), self.scale
        )


def usual_form(form: str, habits: Sequence[Habit]) -> tuple[str, Edit] | None:
    """The word that the habits turned into this form, if any, and the last edit on the way."""
    habits = [habit for habit in habits if form in habit.here]
    if not any(habit.contrast(form, form).is_raised for habit in habits):
        return None
    seen, latest, best, found = {form}, [form], 0.0, None
    for edits in range(MOST_EDITS):
        reached = [(word, h) for spelt in latest for h in habits for word in h.undone(spelt)]
        if not reached:
            break
        for word, habit in reached:
            merit = habit.elsewhere.get(word, 0) / EDIT_COST**edits
            if merit > best and word != form:
                best = merit
                found = (word, habit.edit) if habit.contrast(form, word).is_one_word else None
        latest = list(dict.fromkeys(word for word, _ in reached if word not in seen))
        seen.update(latest)
    return found


def find_merges(forms: Sequence[str], *rounds: Sequence[Habit]) -> dict[str, tuple[str, Edit]]:
    """`usual_form` for those of the forms that have one, by each list of habits in turn.

    No word that is merged is a target.
    """
    merges: dict[str, tuple[str, Edit]] = {}

    def last(word: str) -> str:
        return last(merges[word][0]) if word in merges else word

    for habits in rounds:
        touched = {form for habit in habits for form in habit.touched(forms)}
        for form in filter(touched.__contains__, forms):
            found = None if form in merges else usual_form(form, habits)
            if found and last(found[0]) != form:
                merges[form] = found
    return {form: (last(form), edit) for form, (_, edit) in merges.items()}


def examples(merges: Mapping[str, str]) -> str:
    """The first merges and how many there are, as in `haue → have, loue → love and 8 more`."""
    return some_of([f"{form} → {word}" for form, word in merges.items()], 3)


def describe(merges: Mapping[str, tuple[str, Edit]]) -> dict[Edit, str]:
    """The `examples` of each habit."""
    by_edit: dict[Edit, dict[str, str]] = {}
    for form, (word, edit) in merges.items():
        by_edit.setdefault(edit, {})[form] = word
    return {edit: examples(own) for edit, own in by_edit.items()}

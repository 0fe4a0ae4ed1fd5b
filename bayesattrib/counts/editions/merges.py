"""From habits to the forms that they merge."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.editions.contrast import Contrast
from bayesattrib.counts.editions.edits import Edit

MOST_EDITS = 4  # in one word, as in `poffeffed`
EDIT_COST = 30  # how much commoner a word must be to win from one edit further away


@dataclass(frozen=True)
class Habit:
    """An edit, with the word counts of the texts that have it and of those that do not."""

    edit: Edit
    here: Mapping[str, float]
    elsewhere: Mapping[str, float]
    scale: float

    def contrast(self, variant: str, usual: str) -> Contrast:
        """The uses of one pair of forms."""
        here, elsewhere = self.here.get, self.elsewhere.get
        return Contrast(
            here(variant, 0), here(usual, 0), elsewhere(variant, 0), elsewhere(usual, 0), self.scale
        )


def usual_form(form: str, habits: Sequence[Habit]) -> tuple[str, Edit] | None:
    """The word that the habits turned into this form, if any, and the last edit on the way."""
    habits = [habit for habit in habits if form in habit.here]
    seen, latest, best, found = {form}, [form], 0.0, None
    for edits in range(MOST_EDITS):
        reached = [(word, h) for spelt in latest for h in habits for word in h.edit.undone(spelt)]
        for word, habit in reached:
            merit = habit.elsewhere.get(word, 0) / EDIT_COST**edits
            if merit > best and word != form:
                best = merit
                found = (word, habit.edit) if habit.contrast(form, word).is_one_word else None
        latest = list(dict.fromkeys(word for word, _ in reached if word not in seen))
        seen.update(latest)
    return found


def find_merges(forms: Iterable[str], habits: Sequence[Habit]) -> dict[str, tuple[str, Edit]]:
    """`usual_form` for those of the forms that have one. No word that is merged is a target."""
    merges: dict[str, tuple[str, Edit]] = {}

    def last(word: str) -> str:
        return last(merges[word][0]) if word in merges else word

    for form in forms:
        if (found := usual_form(form, habits)) and last(found[0]) != form:
            merges[form] = found
    return {form: (last(form), edit) for form, (_, edit) in merges.items()}


def describe(merges: Mapping[str, tuple[str, Edit]]) -> dict[Edit, str]:
    """For each habit, its first merges and how many it has, as in `haue → have and 8 more`."""
    shown: dict[Edit, list[str]] = {}
    for form, (word, edit) in merges.items():
        shown.setdefault(edit, []).append(f"{form} → {word}")
    return {edit: some_of(examples, 3) for edit, examples in shown.items()}

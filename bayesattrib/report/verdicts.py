"""The odds in plain sentences."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.report.numbers import at_least, counted, percent, some_names, to_one
from bayesattrib.segmentation.alone import HANDS

# The European Network of Forensic Science Institutes' example scale: each level's least ratio.
ENFSI = {
    "no support": 1,
    "weak": 2,
    "moderate": 10,
    "moderately strong": 100,
    "strong": 1_000,
    "very strong": 10_000,
    "extremely strong": 1_000_000,
}
DECIDED, RULED_OUT = 0.9, 0.01
UNDECIDED, COMPROMISED, NO_ODDS = "undecided", "overlaps a known text", "no odds"
MOST_NAMED = 4

type Text = Mapping[str, Any]  # an entry of `result.texts` in result.json


def level(ratio: float) -> str:
    """The verbal level of a likelihood ratio, for whichever side it favours."""
    if not ratio > 0:
        raise ValueError(f"{ratio} is not a likelihood ratio")
    return list(ENFSI)[bisect_right(list(ENFSI.values()), max(ratio, 1 / ratio)) - 1]


def spoken(hypothesis: str) -> str:
    """A hypothesis as it stands in a sentence."""
    return hypothesis.strip("()") if hypothesis in (SOMEONE_ELSE, *HANDS) else hypothesis


def is_copy(text: Text) -> bool:
    """Whether what a text shares with a known one could not be left out."""
    return text["overlaps_known_text"] and not text["words_left_out"]


def is_open_set(text: Text) -> bool:
    """Whether the prior allows for someone else."""
    return any(row["prior"] for row in text["distribution"] if row["candidate"] == SOMEONE_ELSE)


def caveats(text: Text) -> list[str]:
    """Why a text's odds are wider, or rest on less, than its length suggests."""
    said = []
    if text["shared_domain"]:
        said.append(
            f"It shares the subject or kind of {text['shared_domain']}’s known texts, as the other "
            "authors’ do not, so that likeness was not counted."
        )
    if "distance" in text["warnings"] and not text["shared_domain"]:
        said.append("It is unlike the texts that the odds were tested on, so they are widened.")
    if text["words_left_out"]:
        said.append(
            f"{counted(text['words_left_out'], 'word')} shared with a known text were left out."
        )
    return said


def outcome(text: Text) -> str:
    """The likeliest hypothesis, if it is likely enough to be named."""
    if text["no_odds"]:
        return NO_ODDS
    if is_copy(text):
        return COMPROMISED
    return text["likeliest"] if text["probability"] >= DECIDED else UNDECIDED


def comparison(one: str, other: str, ratio: float, at_ceiling: bool = False) -> str:
    """What the evidence does between two hypotheses."""
    if ratio < 1:
        one, other, ratio = other, one, 1 / ratio
    if ratio < ENFSI["weak"]:
        return f"hardly tells {one} from {other} ({to_one(ratio)})"
    odds = at_least(to_one(ratio), at_ceiling)
    return f"favours {one} over {other} by {odds} ({level(ratio)} support)"


def probability(text: Text) -> str:
    """That of the likeliest hypothesis, which is at its ceiling if every ratio behind it is."""
    capped = text["at_ceiling_over_rival"] and text["likeliest"] == text["best_candidate"]
    capped &= text["at_ceiling_over_someone_else"] or not is_open_set(text)
    return at_least(percent(text["probability"]), capped)


def sentence(text: Text) -> str:
    """How far the evidence favours whom over whom, and what could not be ruled out."""
    if text["no_odds"]:
        return f"This text gets no odds among the candidates. {text['no_odds']}"
    best, rows = text["best_candidate"], text["distribution"]
    others = {"rival": text["rival"], "someone_else": SOMEONE_ELSE}
    clauses = {  # by name, since a lone candidate's rival is someone else
        name: comparison(
            best, spoken(name), text[f"ratio_over_{key}"], text[f"at_ceiling_over_{key}"]
        )
        for key, name in others.items()
    }.values()
    left = [
        f"{spoken(row['candidate'])} ({percent(row['probability'])})"
        for row in rows[1:]
        if row["probability"] >= RULED_OUT
    ]
    ending = f"{spoken(text['likeliest'])} is likeliest ({probability(text)}), "
    ending += (
        f"but {some_names(left, 3)} cannot be ruled out"
        if left
        else f"and no alternative reaches {RULED_OUT:.0%}"
    )
    if excluded := [spoken(row["candidate"]) for row in rows if not row["prior"]]:
        ending += f", with {some_names(excluded, 3)} excluded by assumption"
    said = f"The evidence {', and '.join(clauses)}; {ending}."
    if is_copy(text):
        return f"This text shares a passage with a known one, so do not cite its odds. {said}"
    return " ".join([said, *caveats(text)])


def headline(texts: Sequence[Text]) -> list[str]:
    """The answer for all the texts together: among the candidates, and then in all."""
    if len(texts) == 1:
        return [texts[0]["sentence"]]
    sound = [text for text in texts if not (is_copy(text) or text["no_odds"])]
    rivalled = [text for text in sound if text["rival"] != SOMEONE_ELSE]
    if not sound:
        return ["No text has odds that can be cited: each is in a known text, or cannot be judged."]
    lines = [among_candidates(rivalled, len(texts))] if rivalled else []
    return [*lines, in_all(sound)]


def in_all(texts: Sequence[Text]) -> str:
    """How many texts have a named outcome, and what keeps the rest undecided."""
    outcomes = Counter(text["outcome"] for text in texts if text["outcome"] != UNDECIDED)
    undecided = [text for text in texts if text["outcome"] == UNDECIDED]
    line = "Allowing for an author outside the list"
    line = line if is_open_set(texts[0]) else "Assuming that a candidate wrote every text"
    named = [f"{spoken(name)} for {counted(n, 'text')}" for name, n in outcomes.most_common()]
    if len(named) > MOST_NAMED:
        named = [f"a single answer for {counted(outcomes.total(), 'text')}"]
    if outcomes:
        line += f", a probability of {DECIDED:.0%} or more goes to {some_names(named)}."
    else:
        line += f", no answer reaches a probability of {DECIDED:.0%}."
    if not undecided:
        return line
    doubts = {
        text["runner_up"] if text["likeliest"] == text["best_candidate"] else text["likeliest"]
        for text in undecided
    }
    line += f" That leaves {counted(len(undecided), 'text')} undecided"
    return line + (f": {spoken(min(doubts))} cannot be ruled out." if len(doubts) == 1 else ".")


def among_candidates(texts: Sequence[Text], total: int) -> str:
    """Whom the evidence favours if one of the candidates is the author."""
    clear = [text for text in texts if text["ratio_over_rival"] >= ENFSI["moderate"]]
    if not clear:
        least = to_one(ENFSI["moderate"])
        return f"The evidence favours no candidate over the next by as much as {least}."
    leaders = Counter(text["best_candidate"] for text in clear)
    whom = next(iter(leaders)) if len(leaders) == 1 else "one of them"
    which = f"all {total:,}" if len(clear) == total else f"{len(clear):,} of the {total:,}"
    least = to_one(min(text["ratio_over_rival"] for text in clear))
    line = f"Among the candidates, the evidence favours {whom} for {which} texts"
    line += f", by about {least} or more"
    if 1 < len(leaders) <= MOST_NAMED:
        line += ": " + some_names(f"{name} for {n:,}" for name, n in leaders.most_common())
    return f"{line}."

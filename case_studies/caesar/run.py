"""The Corpus Caesarianum, by Bayesian odds and by impostors.

    python case_studies/caesar/run.py CAESAR LATIN_PROSE

Rewrites the figures between the markers in README.md, and the plot beside it.
"""

import argparse
import re
import sys
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import bayesattrib
from bayesattrib import Attribution, VerifierSettings
from bayesattrib.corpus.corpus import BACKGROUND, CANDIDATE, SOMEONE_ELSE
from bayesattrib.counts.counts import CHARACTERS, PAIRS, WORDS
from bayesattrib.report.numbers import percent
from bayesattrib.segmentation.segments import Segments
from bayesattrib.validation.methods import verifier_scores

sys.path.append(str(Path(__file__).parents[1]))
from pages import held_out_table, write_page

HERE = Path(__file__).parent
# One source spells consonantal u as v and the other does not, which would pass for style.
SPELLING = {"fold_uv": True, "fold_ij": True}
UNPUNCTUATED = (WORDS, PAIRS, CHARACTERS)  # the marks are a modern editor's
IMPOSTORS = VerifierSettings("impostors")
ALEXANDRIAN, PUBLISHED_BREAK = "Alexandrian War", 21
# The works that each run leaves out of the known texts. Book 8 is Hirtius's only one.
HELD_OUT = (["Gallic War", "Gallic War 8"], ["Civil War"])
UNNAMED = ["African War", "Spanish War"]
FOLDS = 4


def frame(folder: Path) -> pd.DataFrame:
    corpus = bayesattrib.read_corpus(folder)
    texts = corpus.documents[["author", "work", "genre"]].rename_axis("name").reset_index()
    return texts.assign(text=[corpus.texts[name] for name in texts.name])


def judged(
    known: pd.DataFrame, background: pd.DataFrame, disputed: Mapping[str, str]
) -> tuple[Attribution, pd.DataFrame]:
    """The Bayesian odds, and the impostors' raw scores, from 0 to 1, by candidate."""
    texts = pd.concat([known.assign(role=CANDIDATE), background.assign(role=BACKGROUND)])
    counts = bayesattrib.as_counts(texts, disputed, UNPUNCTUATED, settings=SPELLING)[1]
    spans = counts.disputed().spans().set_index("text", drop=False)
    return bayesattrib.attribute(counts), verifier_scores(counts.known(), counts, spans, IMPOSTORS)


def verdicts(runs: list[tuple[Attribution, pd.DataFrame]]) -> pd.DataFrame:
    tables = []
    for result, scores in runs:
        odds = result.table.pivot(index="text", columns="candidate", values="probability")
        votes = scores.map("{:.2f}".format).add_prefix("impostors, ")
        tables.append(pd.concat([result.summary.words, odds.map(percent), votes], axis=1))
    order = ["words", "Caesar", "Hirtius", SOMEONE_ELSE, "impostors, Caesar", "impostors, Hirtius"]
    table = pd.concat(tables)[order].fillna("").rename_axis("text").reset_index()
    return table[~table.text.str.startswith("chapter")]


def plot_chapters(
    result: Attribution, scores: pd.DataFrame, hands: Segments, ends: pd.Series
) -> Figure:
    figure = Figure((9, 7), layout="constrained")
    alone, votes, chain = figure.subplots(3, sharex=True)
    chapter = np.arange(1, len(ends) + 1)
    logs = result.table.pivot(index="text", columns="candidate", values="ln_likelihood")
    for axes, table in ((alone, logs), (votes, scores)):
        lead = (table.Caesar - table.Hirtius)[ends.index]
        axes.bar(chapter, lead, color=np.where(lead > 0, "C0", "C1"))
    alone.set(title="Each chapter alone: Caesar above, Hirtius below", ylabel="Calibrated ln odds")
    votes.set(title="Each chapter alone, by impostors", ylabel="Difference in score")
    along = hands.table[hands.table.text == ALEXANDRIAN]
    stack = along.pivot(index="last_word", columns="candidate", values="probability")
    stack = stack[["Caesar", "Hirtius", SOMEONE_ELSE]]
    place = np.interp(np.r_[0, stack.index], np.r_[0, ends], np.r_[0, chapter]) + 0.5
    heights = np.vstack([stack.iloc[0], stack]).T
    chain.stackplot(place, heights, labels=stack.columns, colors=["C0", "C1", "0.85"], step="pre")
    chain.set(title="The book as a chain of hands", ylabel="Probability", ylim=(0, 1))
    chain.set_xlabel(f"Chapter. Dashed: the published break, after chapter {PUBLISHED_BREAK}")
    for axes in figure.axes:
        axes.axvline(PUBLISHED_BREAK + 0.5, color="black", ls="--", lw=1)
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=3, frameon=False)
    return figure


def changes_table(hands: Segments, ends: pd.Series) -> pd.DataFrame | str:
    changes = hands.changes[hands.changes.text == ALEXANDRIAN]
    if changes.empty:
        return "\nNo single change of hand is more likely than not.\n"
    at, low, high = (ends.searchsorted(changes[c]) + 1 for c in ("word", "word_low", "word_high"))
    table = {
        "change in chapter": at,
        "90% interval": [f"{first} to {last}" for first, last in zip(low, high, strict=True)],
        "probability": changes.probability.map(percent),
    }
    return pd.DataFrame(table).join(changes[["before", "after"]])


def commentaries(books: pd.DataFrame, prose: pd.DataFrame) -> tuple[dict, Figure]:
    """Each work against Latin prose, and then against the other commentaries alone."""
    works, known = books.groupby("work").text.agg("\n".join), books[books.author != ""]
    unnamed = books[books.work.isin(UNNAMED)].assign(author=books.work + "'s author")
    chapters = re.split(r"\[ *\d+ *\]", works[ALEXANDRIAN])[1:]
    singly = {f"chapter {number}": text for number, text in enumerate(chapters, 1)}
    alexandrian = {
        ALEXANDRIAN: works[ALEXANDRIAN],
        f"{ALEXANDRIAN} 1-{PUBLISHED_BREAK}": "".join(chapters[:PUBLISHED_BREAK]),
        f"{ALEXANDRIAN} {PUBLISHED_BREAK + 1}-{len(chapters)}": "".join(chapters[PUBLISHED_BREAK:]),
    }

    def held_out(names: list[str], background: pd.DataFrame) -> tuple[Attribution, pd.DataFrame]:
        rest = (texts[~texts.work.isin(names)] for texts in (known, background))
        return judged(*rest, works[names].to_dict())

    wide = [held_out(names, prose) for names in HELD_OUT]
    wide.append(judged(known, prose, works[UNNAMED].to_dict() | alexandrian))
    narrow = [held_out(names, unnamed) for names in (*HELD_OUT, *([name] for name in UNNAMED))]
    result, scores = judged(known, unnamed, alexandrian | singly)
    hands, ends = bayesattrib.segments(result), result.summary.words[list(singly)].cumsum()
    parts = {
        "against prose": verdicts(wide),
        "within the genre": verdicts([*narrow, (result, scores)]),
        "chapter words": f"{ends.iloc[-1] / len(ends):.0f}",
        "mixed": percent(hands.summary.probability_mixed[ALEXANDRIAN]),
        "changes": changes_table(hands, ends),
    }
    return parts, plot_chapters(result, scores, hands, ends)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("caesar", type=Path)
    parser.add_argument("latin_prose", type=Path)
    arguments = parser.parse_args()
    books, prose = frame(arguments.caesar / "corpus.csv"), frame(arguments.latin_prose)
    parts, plot = commentaries(books, prose)
    write_page(HERE, parts, {"alexandrian_war": plot})

    methods = ["hierarchical", "impostors", "burrows-delta", "cosine-delta"]
    errors = bayesattrib.evaluate(
        prose, methods, folds=FOLDS, lengths=(100, 500, 2000, 5000), settings=SPELLING
    )
    whole, missed = errors.summary.iloc[0], errors.trials.query("length == 0 and chosen != author")
    missed = missed[missed.method == methods[0]]
    parts = {
        "tried": f"{whole.works:.0f} works by {whole.authors:.0f} authors",
        "errors": held_out_table(errors.by_length),
        "missed": ", ".join("`" + missed.text + "` to `" + missed.chosen + "`") or "none",
    }
    write_page(HERE, parts, {})


if __name__ == "__main__":
    main()

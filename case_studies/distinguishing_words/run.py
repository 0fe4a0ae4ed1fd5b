"""Most distinguishing against most frequent words, as published and held out.

    python case_studies/distinguishing_words/run.py [CORPUS]

Rewrites the tables between the markers in README.md, and the two plots beside it.
"""

import argparse
import sys
from functools import partial
from importlib.resources import files
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import bayesattrib
from bayesattrib import Counts, DeltaSettings
from bayesattrib.calibration.trials import Method
from bayesattrib.features.stepwise import StepwiseSettings
from bayesattrib.features.words import select_words
from bayesattrib.plots.projections import plot_projection, short_names
from bayesattrib.validation.methods import delta_scores, discriminant_scores

sys.path.append(str(Path(__file__).parents[1]))

from pages import write_page

HERE = Path(__file__).parent
FREQUENT = range(50, 501, 50)
CHOSEN = "distinguishing"
WORD_LISTS = {CHOSEN: DeltaSettings(words=CHOSEN)} | {
    f"{number} frequent": DeltaSettings(word_count=number) for number in FREQUENT
}
# Enough to keep out most of what a few hundred words of noise would offer.
STRICT = StepwiseSettings(f_enter=10, f_remove=9)


def even_delta_scores(known: Counts, counts: Counts, passages: pd.DataFrame) -> pd.DataFrame:
    """Delta on words chosen stepwise from the even words."""
    words, _ = select_words(known, "even")
    return delta_scores(known, counts, passages, DeltaSettings(words=words))


METHODS: dict[str, Method] = {
    "Discriminant, distinguishing": discriminant_scores,
    "Discriminant, distinguishing, F to enter 10": partial(discriminant_scores, settings=STRICT),
    "Discriminant, distinguishing from even words": partial(discriminant_scores, start="even"),
    "Delta, distinguishing from even words": even_delta_scores,
    "Delta, all function words": partial(delta_scores, settings=DeltaSettings(words="function")),
} | {f"Delta, {name}": partial(delta_scores, settings=each) for name, each in WORD_LISTS.items()}


def margins_table(counts: Counts) -> pd.DataFrame:
    """The abstract's comparison: the gap between the two nearest authors."""
    nearest = {
        name: bayesattrib.delta(counts, settings=settings).nearest
        for name, settings in WORD_LISTS.items()
    }
    rows = []
    for name, found in nearest.items():
        usual = found.nearest.mode()[0]
        ratio = nearest[CHOSEN].margin.mean() / found.margin.mean()
        odd = np.array(short_names(pd.Index(found.text)))[found.nearest != usual]
        rows.append(
            {
                "words": name,
                "mean margin": f"{found.margin.mean():.3f}",
                "distinguishing over this": f"{ratio:.1f}",
                "mean resampled wins": f"{found.wins_resampled.mean():.2f}",
                "nearest": f"{usual} for {len(found) - len(odd)} of {len(found)}",
                "exceptions": ", ".join(odd),
            }
        )
    return pd.DataFrame(rows)


def accuracy_table(known: Counts) -> pd.DataFrame:
    """Each method on the texts that trained it, and on each work left out of everything."""
    author, work = known.documents.author.to_numpy(), known.documents.work
    spans = known.spans()
    rows = []
    for name, method in METHODS.items():
        trained = method(known, known, spans).idxmax(axis=1) == author
        folds = [
            method(known.select(work != held), known, spans[(work == held).to_numpy()])
            for held in work.unique()
        ]
        right = pd.concat(folds).sort_index().idxmax(axis=1) == author
        rows.append(
            {"method": name, "as trained": trained.sum(), "held out": right.sum()}
            | {f"{who} ({len(own)})": own.sum() for who, own in right.groupby(author)}
            | {"authors equal, %": round(100 * right.groupby(author).mean().mean(), 1)}
        )
    return pd.DataFrame(rows)


def plot_accuracy(table: pd.DataFrame, texts: int) -> Figure:
    figure = Figure((8, 5), layout="constrained")
    axes = figure.subplots()
    axes.hlines(table.method, table["held out"], table["as trained"], "0.75", zorder=0)
    axes.scatter(
        table["as trained"], table.method, 70, "white", edgecolors="0.3", label="as trained"
    )
    axes.scatter(table["held out"], table.method, 25, label="held out")
    axes.invert_yaxis()
    axes.set_xlabel(f"Known texts given to their own author, of {texts}")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "corpus", nargs="?", default=files("bayesattrib") / "data/federalist.csv.xz"
    )
    counts = bayesattrib.as_counts(parser.parse_args().corpus, streams=("words",))[1]
    known = counts.known()
    found = bayesattrib.distinguishing_words(counts)
    texts = found.texts.set_index("text")
    disputed = texts[texts.author == ""]
    classified = disputed.assign(texts=short_names(disputed.index)).groupby("classified").texts
    accuracy = accuracy_table(known)
    tables = {
        "words": found.words.round(2).rename(columns=lambda name: name.replace("_", " ")),
        "classified": classified.agg(", ".join).reset_index(),
        "margins": margins_table(counts),
        "accuracy": accuracy,
    }
    plots = {
        "discriminant": plot_projection(texts.filter(like="LD"), texts.author),
        "held_out": plot_accuracy(accuracy, len(known.documents)),
    }
    write_page(HERE, tables, plots)


if __name__ == "__main__":
    main()

"""How much text is enough, and the Delta variants of Evert et al.

    python case_studies/text_length/run.py FOLDER

FOLDER holds english_novels, polish_novels and latin_prose. Rewrites the figures between the markers
in README.md, and the plots beside it.
"""

import argparse
import sys
from functools import partial
from itertools import product
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import bayesattrib
from bayesattrib import Counts, DeltaSettings
from bayesattrib.validation.evaluate_methods import Contender
from bayesattrib.validation.methods import delta_scores

sys.path.append(str(Path(__file__).parents[1]))
from pages import held_out_table, write_page

HERE = Path(__file__).parent
CORPORA = {"English": "english_novels", "Polish": "polish_novels", "Latin": "latin_prose"}
METHODS = ("hierarchical", "burrows-delta", "cosine-delta")
LENGTHS, FOLDS, ENOUGH = (100, 200, 500, 1000, 2000, 5000, 10_000), 3, 0.9
VARIANTS, WORD_COUNTS = ("burrows", "clipped", "ternary", "unit", "cosine"), (200, 1000, 5000)
VARIANT_LENGTH = 5000


def variants(counts: Counts) -> pd.DataFrame:
    """Percent wrong by variant, for each length of passage and number of frequent words."""
    settings = [DeltaSettings(name, word_count=n) for name, n in product(VARIANTS, WORD_COUNTS)]
    methods = [Contender(str(each), partial(delta_scores, settings=each)) for each in settings]
    found = bayesattrib.evaluate(counts, methods, folds=FOLDS, lengths=[VARIANT_LENGTH]).by_length
    wrong = (100 - 100 * found.accuracy).round(1).to_numpy()
    index = pd.MultiIndex.from_product([VARIANTS, WORD_COUNTS, found.length.unique()])
    return pd.Series(wrong, index).unstack([2, 1], sort=False)


def enough(table: pd.DataFrame) -> pd.DataFrame:
    """The shortest length tried at which each method is right often enough."""
    reached = table[(table.length > 0) & (table.accuracy >= ENOUGH)]
    shortest = reached.groupby(["corpus", "method"]).length.min().map("{:,}".format).unstack()
    shortest = shortest.reindex(index=CORPORA, columns=METHODS).astype(object)
    return shortest.fillna("not reached").reset_index()


def calibration(table: pd.DataFrame) -> pd.DataFrame:
    own = table[(table.method == METHODS[0]) & table.length.isin([100, 500, 2000, 10_000])]
    columns = {
        "corpus": own.corpus,
        "words": own.length.map("{:,}".format),
        "trials": own.trials,
        "right": own.accuracy.map("{:.1%}".format),
        "mean confidence": own.mean_confidence.map("{:.1%}".format),
        "calibration error": own.calibration_error.map("{:.3f}".format),
        "Cllr, bits": own.cllr_bits.map("{:.2f}".format),
        "wrong at 99% or more": own.wrong_at_99.astype(str) + " of " + own.trials_at_99.astype(str),
    }
    return pd.DataFrame(columns)


def plot_lengths(table: pd.DataFrame) -> Figure:
    figure = Figure((10, 4), layout="constrained")
    for corpus, axes in zip(CORPORA, figure.subplots(1, 3, sharey=True), strict=True):
        for number, method in enumerate(METHODS):
            own = table[(table.corpus == corpus) & (table.method == method) & (table.length > 0)]
            colour = f"C{number}"
            axes.plot(
                own.length, own.accuracy, "os^"[number] + "-", color=colour, ms=4, label=method
            )
            axes.fill_between(
                own.length, own.accuracy_low, own.accuracy_high, color=colour, alpha=0.12
            )
            axes.plot(own.length, own.mean_confidence, ":", color=colour)
        axes.set(title=corpus, xscale="log", xlabel="Words in the passage", ylim=(0, 1.02))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].set_ylabel("Right (solid) and mean confidence (dotted)")
    figure.legend(
        *axes.get_legend_handles_labels(), loc="outside upper right", ncols=3, frameon=False
    )
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    by_length, by_variant, sizes = {}, {}, []
    for name, corpus in CORPORA.items():
        counts = bayesattrib.as_counts(folder / corpus)[1]
        result = bayesattrib.evaluate(counts, METHODS, folds=FOLDS, lengths=LENGTHS)
        by_length[name], by_variant[name] = result.by_length, variants(counts)
        tried = result.trials[["author", "work"]].nunique()
        sizes.append(
            [
                name,
                result.probabilities.shape[1],
                *tried,
                f"{counts.known().documents.words.sum():,}",
            ]
        )
    table = pd.concat(by_length, names=["corpus"]).reset_index(level=0).reset_index(drop=True)
    errors = pd.concat(
        {name: held_out_table(own) for name, own in by_length.items()}, names=["corpus"]
    )
    wrong = pd.concat(by_variant, names=["corpus", "variant"])
    wrong.columns = [f"{'passages' if length else 'whole'}, {n:,}" for length, n in wrong.columns]
    parts = {
        "corpora": pd.DataFrame(
            sizes, columns=["corpus", "candidates", "authors held out", "works held out", "words"]
        ),
        "enough": enough(table),
        "errors": errors.reset_index(level=0),
        "calibration": calibration(table),
        "variants": wrong.sort_index(
            axis=1, key=lambda names: names.str[0], kind="stable"
        ).reset_index(),
    }
    write_page(HERE, parts, {"lengths": plot_lengths(table)})


if __name__ == "__main__":
    main()

"""The files of an evaluation: how each method did on the known works, held out in turn."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from bayesattrib.output import write_csv, write_page
from bayesattrib.plots import evaluation as plotting
from bayesattrib.plots.saving import save_figure, svg_address
from bayesattrib.report.corpus import described
from bayesattrib.report.numbers import counted, some_names
from bayesattrib.report.page import render
from bayesattrib.report.records import records
from bayesattrib.report.tables import corpus_tables
from bayesattrib.validation.evaluate_result import WHOLE, Evaluation
from bayesattrib.workers import MAY_FORK, side_by_side

PAGE = "evaluation.html"
PLOTS = {
    "accuracy": plotting.plot_accuracy_by_length,
    "reliability": plotting.plot_reliability,
    "tippett": plotting.plot_tippett,
    "confusion": plotting.plot_confusion,
}
MOST_CONFUSIONS = 8
BY_LENGTH = ["length", "trials", "wrong", "accuracy", "mean_confidence", "log_loss_nats"]
BY_LENGTH += ["cllr_bits", "someone_else_auc"]


def write_evaluation(result: Evaluation, documents: pd.DataFrame, folder: Path) -> set[str]:
    """Write the tables, the plots and the page. Returns the plots' notices."""

    def drawn(name: str) -> tuple[list[str], str]:
        figure = PLOTS[name](result)
        return save_figure(figure, folder / f"evaluation_{name}.png"), svg_address(figure)

    write_csv(result.by_length, folder / "evaluation.csv")
    for name in ("trials", "strangers", "confusion", "reliability", "tippett"):
        write_csv(getattr(result, name), folder / f"evaluation_{name}.csv")
    tasks = [partial(drawn, name) for name in PLOTS]
    # Matplotlib's settings are global, so threads must not draw at once.
    found = side_by_side(tasks) if MAY_FORK.get() else [task() for task in tasks]
    notices, addresses = zip(*found, strict=True)
    plots = dict(zip(PLOTS, addresses, strict=True))
    write_page(evaluation_page(result, documents, plots), folder / PAGE)
    return set().union(*notices)


def evaluation_page(result: Evaluation, documents: pd.DataFrame, plots: Mapping[str, str]) -> str:
    """The page of an evaluation.

    Parameters
    ----------
    documents
        The known texts' rows of the counts' `documents`.
    plots
        The `svg_address` of each, named "accuracy", "reliability", "tippett" and "confusion".
    """
    corpus = described(documents)
    ranked = result.summary.sort_values(["accuracy", "log_loss_nats"], ascending=[False, True])
    methods = [row | detail(result, row["method"]) for row in records(ranked.reset_index())]
    run = {name: value for name, value in vars(result.settings).items() if name != "models"}
    return render(
        "evaluation.html",
        {"methods": methods, "corpus": corpus, "notices": result.notices, "run": run},
        headline=headline(methods),
        protocol=result.protocol,
        tables=corpus_tables(corpus),
        plots=plots,
    )


def detail(result: Evaluation, method: str) -> dict[str, Any]:
    """A method's measures by length, its errors at 99% or more, and its commonest confusions."""
    own = result.by_length[result.by_length.method == method]
    pairs = result.confusion
    pairs = pairs[(pairs.method == method) & (pairs.author != pairs.chosen)]
    confused = pairs.groupby(["author", "chosen"]).trials.sum().nlargest(MOST_CONFUSIONS)
    lengths = [
        row | {"length": "whole texts" if row["length"] == WHOLE else f"{row['length']:,} words"}
        for row in records(own[BY_LENGTH])
    ]
    return {
        "lengths": lengths,
        "sure": int(own.trials_at_99.sum()),
        "sure_and_wrong": int(own.wrong_at_99.sum()),
        "confusions": records(confused.reset_index()),
    }


def headline(methods: list[dict[str, Any]]) -> list[str]:
    """The best method on whole texts, and whether the trials can tell it from the others."""
    best, *others = methods
    accuracy = "the highest accuracy," if others else "an accuracy of"
    lines = [
        f"On whole texts, {best['method']} has {accuracy} "
        f"{best['accuracy']:.0%}, with authors weighing equally. It was wrong on "
        f"{best['wrong']:,} of {counted(best['trials'], 'held-out text')}."
    ]
    if close := [
        each["method"] for each in others if each["accuracy_high"] >= best["accuracy_low"]
    ]:
        lines.append(f"Its 90% interval overlaps with that of {some_names(close)}.")
    elif others:
        lines.append("Every other method’s 90% interval lies below its own.")
    return lines

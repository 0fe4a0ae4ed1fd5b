"""`bayesattrib segments`: the hands along each disputed text."""

import argparse

import pandas as pd

from bayesattrib.cli.console import (
    printable,
    show_notices,
    show_table,
    show_text,
    show_written,
)
from bayesattrib.cli.modelling import add_attribution_arguments, attribution_options
from bayesattrib.cli.options import add_results_folder, write_settings
from bayesattrib.cli.reading import add_corpus_or_fit_arguments
from bayesattrib.output import require_writable, staged, write_csv, write_page
from bayesattrib.plots.saving import save_figure
from bayesattrib.plots.segments import plot_segments
from bayesattrib.report.numbers import percent
from bayesattrib.report.segments import likeliest_by_division, segments_page
from bayesattrib.segmentation.result import Segments
from bayesattrib.segmentation.segments import segments

MOST_ROWS_SHOWN = 50
PAGE = "segments.html"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `segments`."""
    add_corpus_or_fit_arguments(parser)
    add_results_folder(parser)
    add = parser.add_argument
    add("--no-candidates", action="store_true", help="CORPUS is itself a text: find a change in it")
    add("--passage-words", type=int, metavar="N", help="(default: 300, or 1%% of a longer text)")
    add_attribution_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    """Follow the hands, write the results, and print each text's shares and changes."""
    require_writable(arguments.out)
    alone = arguments.no_candidates
    result = segments(
        None if alone else arguments.corpus,
        [arguments.corpus, *arguments.disputed] if alone else arguments.disputed,
        passage_words=arguments.passage_words,
        **attribution_options(arguments),
    )
    with staged(arguments.out) as folder:
        write_csv(result.table, folder / "segments.csv")
        write_csv(result.summary.reset_index(), folder / "segments_summary.csv")
        write_csv(result.changes, folder / "segments_changes.csv")
        write_csv(result.shares, folder / "segments_shares.csv")
        if arguments.by:
            write_csv(result.divisions, folder / "segments_divisions.csv")
        whole = result.attribution
        model = whole and whole.calibrated.model
        write_settings(arguments, model, folder, (whole or result).counts.documents)
        notices = save_figure(figure := plot_segments(result), folder / "segments.png")
        stated = {name: getattr(arguments, name) for name in ("by", "passage_words", "seed")}
        write_page(segments_page(result, figure, stated), folder / PAGE)
    show_result(result)
    show_notices(notices)
    show_written(arguments.out, PAGE)


def show_divisions(divisions: pd.DataFrame) -> None:
    """Each division's likeliest author, in the texts that have few enough to print."""
    for text, best in likeliest_by_division(divisions).groupby("text", sort=False):
        if len(best) <= MOST_ROWS_SHOWN:
            show_text("")
            likeliest = best.likeliest + " " + best.probability.map(percent)
            table = pd.DataFrame(
                {"division": best.division, "words": best.words, "likeliest": likeliest}
            )
            show_table(table.rename(columns={"division": text}))


def show_changes(changes: pd.DataFrame) -> None:
    """Each change by its place, with the words on both sides."""
    for change in changes.itertuples():
        line = (
            f"{change.text}, {change.place}: {change.before} to {change.after}, "
            f"{percent(change.probability)} (words {change.word_low:,} to {change.word_high:,})"
        )
        show_text(printable(line))
        if change.words_after:
            show_text(printable(f"    ... {change.words_before} || {change.words_after} ..."))


def show_result(result: Segments) -> None:
    """The likeliest texts to be mixed, their changes of hand, and the notices."""
    summary = result.summary.nlargest(MOST_ROWS_SHOWN, "probability_mixed")
    shares = result.shares
    form = "{0.candidate} {0.share:.0%} ({0.share_low:.0%} to {0.share_high:.0%})"
    shown = pd.Series(map(form.format, shares.itertuples()))
    by_text = shown.groupby(shares.text)
    table = {
        "text": summary.index,
        "mixed": summary.probability_mixed.map(percent),
        "largest share of the words": by_text.agg(lambda own: own.iloc[0])[summary.index],
        "next largest": by_text.agg(lambda own: own.iloc[1])[summary.index],
    }
    show_table(pd.DataFrame(table))
    if result.attribution:
        show_divisions(result.divisions)
    if len(result.changes):
        show_text("\nChanges of hand:" if result.attribution else "\nThe likeliest change, if any:")
    show_changes(result.changes.head(MOST_ROWS_SHOWN))
    if max(len(result.summary), len(result.changes)) > MOST_ROWS_SHOWN:
        show_text("... and more, in the CSV files.")
    show_text("\nMixed: the probability of more than one hand. Intervals hold 90%.")
    show_notices(result.notices, result.summary.index)

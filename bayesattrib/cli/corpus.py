"""`bayesattrib corpus`: show what was understood of a corpus."""

import argparse
from pathlib import Path

from bayesattrib.cli.console import show_notices, show_table, show_text
from bayesattrib.cli.options import write_settings
from bayesattrib.cli.reading import add_corpus_arguments, load
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.counts.long import write_counts
from bayesattrib.counts.streams.registry import DEFAULT_STREAMS
from bayesattrib.counts.stylo import write_stylo
from bayesattrib.counts.survey import author_table, corpus_warnings
from bayesattrib.counts.wide import write_wide
from bayesattrib.features.function_words import guess_language, language_warnings
from bayesattrib.output import staged, write_csv

MOST_TEXTS_SHOWN = 200
WORDS_EXPORTED = 5000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The corpus, and where to export it."""
    add_corpus_arguments(parser)
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="export the counts, also in stylo's formats"
    )


def run(arguments: argparse.Namespace) -> None:
    """Print the texts, the authors, and what looks wrong."""
    _, counts = load(arguments, DEFAULT_STREAMS if arguments.out else [WORDS])
    hidden = [] if counts.has_lengths else ["words"]
    texts = counts.documents[["author", "role", "work", "genre", "year", "words"]].reset_index()
    texts["work"] = texts.work.where(texts.work != texts.text, "")
    texts["year"] = texts.year.map("{:.0f}".format).replace("nan", "")
    authors = author_table(counts)
    for table in (texts, authors):
        show_table(table.loc[:, (table != "").any()].drop(columns=hidden).head(MOST_TEXTS_SHOWN))
        if len(table) > MOST_TEXTS_SHOWN:
            show_text(f"... and {len(table) - MOST_TEXTS_SHOWN:,} more; --out lists every text.")
        show_text("")
    words = f" Words: {texts.words.sum():,}." if counts.has_lengths else ""
    language = (guess_language(counts) or "not one with a function-word list").capitalize()
    show_text(f"Texts: {len(texts):,}.{words} Language: {language}.")
    show_notices([*counts.notices, *language_warnings(counts), *corpus_warnings(counts)])
    if arguments.out:
        export(counts, arguments)
        show_text(f"Wrote the tables to {arguments.out}")


def export(counts: Counts, arguments: argparse.Namespace) -> None:
    """Write every table that these counts can give."""
    with staged(arguments.out) as folder:
        write_settings(arguments, None, folder, counts.documents)
        documents = counts.documents.drop(columns=[] if counts.has_lengths else "words")
        write_csv(documents.reset_index(), folder / "texts.csv")
        write_csv(counts.overlaps, folder / "overlaps.csv")
        write_stylo(counts, folder, WORDS_EXPORTED)
        if counts.has_lengths:
            write_wide(counts, folder / "word_counts.csv", WORDS_EXPORTED)
            write_counts(counts, folder / "counts.csv.gz")

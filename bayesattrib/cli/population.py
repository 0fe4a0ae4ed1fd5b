"""`bayesattrib population`: learn a reference population from a corpus."""

import argparse
from pathlib import Path

from bayesattrib.cli.console import show_progress, show_text
from bayesattrib.cli.reading import add_corpus_arguments, settings_from
from bayesattrib.errors import InputError
from bayesattrib.fitting.population import build_population
from bayesattrib.model.population import save_population
from bayesattrib.output import require_writable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `population`."""
    add_corpus_arguments(parser)
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("population.npz"),
        metavar="FILE",
        help="where to write it; reports call it by this name (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> None:
    """Fit, write the file, and say what it holds."""
    if arguments.disputed:
        raise InputError("a population is learned from known texts; name no disputed ones")
    require_writable(arguments.out.parent)
    show_progress("Reading, counting and fitting")
    population = build_population(
        arguments.corpus, arguments.out.stem, settings=settings_from(arguments)
    )
    save_population(population, arguments.out)
    features, factors = population.loading.shape
    show_text(
        "{authors:,} authors, {works:,} works, {words:,} words".format(**population.description)
        + f": {features:,} features and {factors} factors.\n"
        f"Use it with --population {arguments.out}"
    )

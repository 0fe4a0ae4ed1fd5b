"""The arguments by which every command names and reads a corpus."""

import argparse
from collections.abc import Collection
from pathlib import Path

from bayesattrib.corpus.corpus import Corpus
from bayesattrib.corpus.read import read_corpus
from bayesattrib.counts.count import count_corpus
from bayesattrib.counts.counts import Counts


def add_corpus_arguments(parser: argparse.ArgumentParser) -> None:
    """CORPUS, DISPUTED and the options for reading and tokenising."""
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="a manifest or a folder")
    parser.add_argument("disputed", type=Path, nargs="*", metavar="DISPUTED", help="more texts")


def load(arguments: argparse.Namespace, streams: Collection[str]) -> tuple[Corpus | None, Counts]:
    """The texts, unless CORPUS is a table of counts, and their counts."""
    corpus = read_corpus(arguments.corpus, arguments.disputed)
    return corpus, count_corpus(corpus, streams)

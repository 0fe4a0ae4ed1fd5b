"""`bayesattrib demo`: `attribute`, on the Federalist counts that ship in the package."""

import argparse

from bayesattrib.attribution.attribute import FEDERALIST
from bayesattrib.cli.attribute import add_run_arguments, run

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `attribute`, with the corpus filled in."""
    add_run_arguments(parser)
    parser.set_defaults(corpus=FEDERALIST, disputed=())

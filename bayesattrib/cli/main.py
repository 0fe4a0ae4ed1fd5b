"""The `bayesattrib` command: finds the subcommand, runs it, and turns errors into messages."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bayesattrib.errors import InputError
from bayesattrib.workers import MAY_FORK, MOST_THREADS, limited_to

GARBAGE_THRESHOLD = (
    100_000  # at the default, collections take a fifth of the time of importing PyMC
)
MOST_JOBS = 1024

# Each has a module of its name, with `add_arguments(parser)` and `run(arguments)`.
COMMANDS = {
    "attribute": "give each disputed text odds over the candidates and someone else",
    "demo": "attribute the disputed Federalist papers, from counts that ship in the package",
    "corpus": "show what was understood of a corpus, before any slow step",
    "evaluate": "measure each method on the known works, held out in turn",
    "segments": "follow the candidates along a text, to find more than one hand",
    "population": "learn a reference population from many authors, for any language or period",
    "delta": "Burrows's Delta and its relatives",
    "words": "the most distinguishing words, by stepwise discriminant analysis",
    "oppose": "what sets two authors apart: Craig's Zeta beside the model's rates",
    "verify": "did this one candidate write it? A likelihood ratio, by the model or by impostors",
}


def build_parser(load: Sequence[str] = tuple(COMMANDS)) -> argparse.ArgumentParser:
    """The parser, with the options of the commands in `load`; the rest stay unimported."""
    parser = argparse.ArgumentParser(
        prog="bayesattrib", description="Authorship attribution with calibrated odds."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in load:
            module = import_module(f"bayesattrib.cli.{name}")
            module.add_arguments(command)
            command.add_argument(
                "--jobs",
                type=job_count,
                metavar="N",
                help=f"how many workers run at once (default: one per core, up to {MOST_THREADS})",
            )
            command.set_defaults(run=module.run)
    return parser


def job_count(option: str) -> int:
    """The number of threads."""
    if not option.isdecimal() or not 1 <= int(option) <= MOST_JOBS:
        raise argparse.ArgumentTypeError(f"{option!r} is not a whole number from 1 to {MOST_JOBS}")
    return int(option)


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """The arguments, after importing their command alone."""
    return build_parser(argv[:1]).parse_args(argv)


def start_process() -> argparse.Namespace:
    """The arguments of a process that is the command's own, and so may be set up to suit it."""
    MAY_FORK.set(sys.platform == "linux")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # more would spin idle as NumPy and SciPy load
    atexit.register(gc.freeze)  # spares the interpreter its last collections, over every module
    gc.disable()  # importing makes many objects and no garbage
    arguments = parse(sys.argv[1:])
    gc.freeze()
    gc.set_threshold(GARBAGE_THRESHOLD)
    gc.enable()
    return arguments


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    try:
        arguments = start_process() if argv is None else parse(argv)
        with limited_to(arguments.jobs):
            arguments.run(arguments)
    except (InputError, OSError) as error:
        print(f"bayesattrib: {error}", file=sys.stderr)
        return 1
    except MemoryError:
        print("bayesattrib: out of memory; earlier results are untouched", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("bayesattrib: interrupted; earlier results are untouched", file=sys.stderr)
        return 130
    return 0

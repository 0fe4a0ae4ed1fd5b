"""Time every command and public call as a whole process, beside the peers, in one run.

Usage: uv run --with faststylometry python benchmarks/speed.py [FOLDER]

FOLDER is the large corpus, as `Author_Title.txt` files with one `Anon_*.txt`. Without it the large
corpus is invented, as the small one always is. Run nothing else meanwhile.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import pandas as pd
from invented import write_corpus
from measure import COMMAND, measure

PEERS = Path(__file__).with_name("peers.py")
COLD = ", cold"
# Each subcommand's options, and the Python call that does the same without writing files.
JOBS = {
    "corpus": ([], "as_counts(c, streams=['words'])"),
    "delta": (["--words", "1000"], "delta(c, settings=b.DeltaSettings(word_count=1000))"),
    "words": ([], "distinguishing_words(c)"),
    "verify": ([], "verify(c)"),
    "attribute": ([], "attribute(c)"),
    "segments": ([], "segments(c)"),
    "evaluate": (["--folds", "3"], "evaluate(c, folds=3)"),
}
STAGES = {
    "read_corpus": "read_corpus(c)",
    "count_corpus": "count_corpus(b.read_corpus(c))",
    "write_counts": "write_counts(b.as_counts(c)[1], Path(out, 'counts.csv.gz'))",
    "as_counts(table)": "as_counts(Path(out, 'counts.csv.gz'))",
    "fit_model": "fit_model(b.as_counts(c)[1])",
    "calibrate": "calibrate(b.as_counts(c)[1])",
    "load_fit, save_fit": "save_fit(b.load_fit(Path(out, 'posterior.nc')), Path(out, 'copy.nc'))",
}


def call(code: str, corpus: Path, out: Path) -> list[object]:
    """A process that makes one public call."""
    start = "import sys; from pathlib import Path; import bayesattrib as b; c, out = sys.argv[1:]"
    return [sys.executable, "-c", f"{start}; b.{code}", corpus, out]


def commands_on(corpus: Path, out: Path, peer_python: str) -> dict[str, list[object]]:
    """The peer first, then everything of ours that reads a corpus."""
    found: dict[str, list[object]] = {
        "faststylometry": [peer_python, PEERS, "faststylometry", corpus]
    }
    for name, (options, code) in JOBS.items():
        written = [] if name == "corpus" else ["--out", out]
        found[name] = [COMMAND, name, corpus, *options, *written]
        found[f"{code.split('(')[0]}()"] = call(code, corpus, out)
    found |= {
        name + "()" * ("(" not in name): call(code, corpus, out) for name, code in STAGES.items()
    }
    text = out.with_suffix(".txt")
    text.write_text(
        " ".join(min(corpus.glob("*.txt")).read_text("utf-8").split()[::-1][:2000]), "utf-8"
    )
    found["attribute, saved fit"] = [
        COMMAND,
        "attribute",
        out / "posterior.nc",
        text,
        "--out",
        out / "more",
    ]
    return found


def medians(commands: dict[str, list[object]], rounds: int) -> pd.DataFrame:
    """The commands take turns, so that a slow spell of the machine falls on all of them alike.

    A cold run has an empty compile cache; all others share one.
    """
    runs = []
    with tempfile.TemporaryDirectory() as caches:
        for turn in range(rounds):
            for name, command in commands.items():
                cache = Path(caches, str(turn) if name.endswith(COLD) else "warm")
                runs.append({"job": name} | measure(*command, cache=cache))
    return pd.DataFrame(runs).groupby("job", sort=False).median()


def show(title: str, table: pd.DataFrame) -> None:
    """Print a table, with each time as a multiple of the first row's."""
    table = table.assign(ratio=table.seconds / table.seconds.iloc[0])
    print(f"\n{title}\n{table.round({'seconds': 2, 'MiB': 0, 'ratio': 3}).to_string()}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--peer-python", default=sys.executable, help="one that has faststylometry")
    parser.add_argument("--rounds", type=int, default=3, help="each figure is the median of these")
    parser.add_argument("--nuts", action="store_true", help="also time stock NUTS, for minutes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        demo: list[object] = [COMMAND, "demo", "--out", scratch / "demo"]
        commands: dict[str, list[object]] = {"import pymc": [sys.executable, "-c", "import pymc"]}
        commands |= {"demo": demo, "demo" + COLD: demo, "--help": [COMMAND, "--help"]}
        if options.nuts:
            commands["pm.sample"] = [sys.executable, PEERS, "pymc"]
        show("The Federalist", medians(commands, options.rounds))

        corpora = {
            "Small": write_corpus(scratch / "small", authors=5, works=4, words=5000, disputed=5),
            "Large": options.folder or write_corpus(scratch / "large", 33, 3, 140_000, 1),
        }
        for title, corpus in corpora.items():
            commands = commands_on(corpus, scratch / f"{title} results", options.peer_python)
            commands["attribute" + COLD] = commands["attribute"]
            show(f"{title} corpus", medians(commands, options.rounds))


if __name__ == "__main__":
    main()

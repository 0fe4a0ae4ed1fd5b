"""The verifiers on the PAN 2014 sets, as a Markdown table.

    python benchmarks/pan14.py FOLDER [--train-only] [--method NAME]

FOLDER holds a folder per set, each with `train` and `test` in PAN's layout. Use `--train-only`
while changing a verifier, so that the test sets stay unseen.
"""

import argparse
from pathlib import Path

from bayesattrib.verification.pan import verify_pan
from bayesattrib.verifiers.settings import VERIFIERS, VerifierSettings

COLUMNS = ("auc", "c_at_1", "product", "cllr_bits", "false_yes", "false_no", "undecided")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--train-only", action="store_true")
    parser.add_argument("--method", action="append", choices=VERIFIERS)
    arguments = parser.parse_args()
    print("| method | problems | set |", " | ".join(COLUMNS), "|")
    print("| --- " * (3 + len(COLUMNS)) + "|")
    for method in arguments.method or VERIFIERS:
        for train in sorted(arguments.folder.glob("*/train")):
            test = None if arguments.train_only else train.with_name("test")
            for _, row in verify_pan(test, train, VerifierSettings(method)).measures.iterrows():
                figures = " | ".join(f"{row[column]:.3f}" for column in COLUMNS)
                print(f"| {method} | {train.parent.name} | {row['set']} | {figures} |", flush=True)


if __name__ == "__main__":
    main()

"""`verify --as-typed` on short texts, with and without `--mask-content`, as a Markdown table.

    python benchmarks/messages.py CORPUS [CORPUS ...]

Each CORPUS is a folder with a manifest, in which the test texts have their true `author` and the
`role` disputed. Every fourth author's known texts are withheld, so that their test texts are by
someone whom the model has never seen.
"""

import argparse
import re
from pathlib import Path

import numpy as np
import pandas as pd

import bayesattrib
from bayesattrib.corpus.corpus import DISPUTED
from bayesattrib.model.specification import DEFAULT_MODEL
from bayesattrib.validation.metrics import auc, cllr, least_cllr
from bayesattrib.verification.verdicts import NO, YES

LENGTHS = (100, 300, 800)
STRANGER_EVERY = 4


def opening(text: str, words: int) -> str:
    """The first words, with their spacing."""
    ends = [word.end() for word in re.finditer(r"\S+", text)]
    return text[: ends[:words][-1]]


def cases_of(folder: Path, masked: bool) -> pd.DataFrame:
    """Each known author's test texts against that author, and a stranger's against them all."""
    reading = {"as_typed": True}
    corpus = bayesattrib.read_corpus(folder, settings=reading)
    texts = corpus.documents.assign(text=pd.Series(corpus.texts)).rename_axis("name").reset_index()
    known, tests = texts[texts.role != DISPUTED], texts[texts.role == DISPUTED]
    strangers = sorted(set(known.author))[::STRANGER_EVERY]
    cuts = tests.merge(pd.Series(LENGTHS, name="length"), how="cross")
    cuts.index = cuts.name + " to " + cuts.length.astype(str)
    result = bayesattrib.verify(
        known.loc[~known.author.isin(strangers), ["name", "author", "text"]],
        {row.Index: opening(row.text, row.length) for row in cuts.itertuples()},
        model=bayesattrib.load_model(DEFAULT_MODEL).with_features(mask_content=masked),
        reading=reading,
    )
    cases = result.table.join(cuts[["claimed_author", "length"]], on="text")
    cases["same"] = cases.candidate == cases.claimed_author
    return cases[cases.same | cases.claimed_author.isin(strangers)]


def measures(cases: pd.DataFrame) -> dict[str, str]:
    """With both kinds of case weighed equally, which is a prior of even odds."""
    ratios, same = cases.likelihood_ratio.to_numpy(), cases.same.to_numpy()
    weights = np.where(same, 1 / same.sum(), 1 / (~same).sum()) / 2
    right = (1 + np.sign(ratios - 1) * np.where(same, 1, -1)) / 2
    return {
        "same, other": f"{same.sum()}, {(~same).sum()}",
        "right": f"{weights @ right:.0%}",
        "stated": f"{weights @ (np.maximum(ratios, 1) / (1 + ratios)):.0%}",
        "AUC": f"{auc(ratios, same):.2f}",
        "Cllr": f"{cllr(ratios, same, weights):.2f}",
        "least Cllr": f"{least_cllr(ratios, same, weights):.2f}",
        "false yes": f"{(cases.answer[~same] == YES).mean():.1%}",
        "false no": f"{(cases.answer[same] == NO).mean():.1%}",
        "undecided": f"{weights @ ~cases.answer.isin([YES, NO]):.0%}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path, nargs="+")
    folders, rows = parser.parse_args().corpus, []
    for content, masked in {"masked": True, "counted": False}.items():
        cases = pd.concat([cases_of(folder, masked) for folder in folders])
        for length, own in cases.groupby("length"):
            rows.append({"content": content, "words": str(length)} | measures(own))
    for row in (rows[0], ["---"] * len(rows[0]), *(row.values() for row in rows)):
        print("|", " | ".join(row), "|")


if __name__ == "__main__":
    main()

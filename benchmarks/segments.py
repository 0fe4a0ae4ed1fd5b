"""How well `segments` finds the hands in texts spliced from held-out novels.

    python benchmarks/segments.py FOLDER [--known-words N]

FOLDER holds novels named `Author_Title.txt`. Authors with three novels are dealt into groups of
five candidates. Two novels of each are known, and the third gives the texts that are followed.
"""

import argparse
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

import bayesattrib
from bayesattrib.segmentation.segments import Segments

CANDIDATES, STRETCHES = 5, 4
STRETCH_WORDS, FRONT_MATTER = 3000, 500

type Novels = dict[str, list[list[str]]]
type Stretches = list[tuple[str, str]]  # author and text


def groups_of(folder: Path, random: np.random.Generator) -> Iterator[tuple[Novels, list[str]]]:
    """Each group's novels as lists of words, the held-out one last; and a novel by an outsider."""
    corpus = bayesattrib.read_corpus(folder)
    names = corpus.documents.groupby("author").groups
    novels = {
        author: [corpus.texts[name].split()[FRONT_MATTER:] for name in random.permutation(own)[:3]]
        for author, own in names.items()
        if author and len(own) >= 3
    }
    authors = random.permutation(list(novels)).tolist()
    for first in range(0, len(authors) - CANDIDATES + 1, CANDIDATES):
        group = {author: novels[author] for author in authors[first : first + CANDIDATES]}
        yield group, novels[authors[first - 1]][-1]


def cases(group: Novels, outsider: list[str], random: np.random.Generator) -> dict[str, Stretches]:
    """Texts by name. A name starts with the kind of text."""
    held_out = {author: novels[-1] for author, novels in group.items()}
    length = STRETCHES * STRETCH_WORDS

    def somewhere(novel: list[str], words: int) -> str:
        first = random.integers(max(len(novel) - words, 1))
        return " ".join(novel[first : first + words])

    def spliced(hands: dict[str, list[str]]) -> Stretches:
        # A longer first stretch keeps the joins from falling on the edges of passages.
        sizes = [STRETCH_WORDS + random.integers(300)] + [STRETCH_WORDS] * (STRETCHES - 1)
        turns = random.permutation(list(hands)).tolist() * (STRETCHES // 2)
        return [(who, somewhere(hands[who], n)) for who, n in zip(turns, sizes, strict=True)]

    found = {}
    for one, other in combinations(held_out, 2):
        found[f"spliced: {one}, {other}"] = spliced({one: held_out[one], other: held_out[other]})
    for author, novel in held_out.items():
        found[f"spliced with an outsider: {author}"] = spliced(
            {author: novel, "(someone else)": outsider}
        )
        found[f"unspliced, whole file: {author}"] = [(author, " ".join(novel))]
        for turn in range(2):
            found[f"unspliced: {author} {turn}"] = [(author, somewhere(novel, length))]
    return found


def fitted(group: Novels, words: int) -> bayesattrib.CalibratedFit:
    known = {
        author: [" ".join(novel[:words]) for novel in novels[:-1]]
        for author, novels in group.items()
    }
    return bayesattrib.calibrate(bayesattrib.as_counts(known)[1])


def true_stretches(texts: dict[str, Stretches]) -> dict[str, pd.Series]:
    """For each text, the length of each stretch as the package counts words, by author."""
    found = {}
    for name, stretches in texts.items():
        parts = {str(place): text for place, (_, text) in enumerate(stretches)}
        words = bayesattrib.as_counts(None, parts, ("words",))[1].documents.words
        found[name] = words.set_axis([author for author, _ in stretches])
    return found


def share_right(table: pd.DataFrame, column: str, truth: pd.Series) -> float:
    """The share of words whose passage goes to their own author by this column."""
    best = table.loc[table.groupby("first_word")[column].idxmax()]
    labels = np.repeat(best.candidate.to_numpy(), best.last_word - best.first_word + 1)
    return np.mean(labels == np.resize(np.repeat(truth.index, truth), len(labels)))


def measured(result: Segments, truths: dict[str, pd.Series]) -> Iterator[dict]:
    for name, truth in truths.items():
        table = result.table[result.table.text == name]
        changes, joins = result.changes[result.changes.text == name], truth.cumsum().to_numpy()[:-1]
        covered = [((changes.word_low <= at) & (at <= changes.word_high)).any() for at in joins]
        shares = result.shares[result.shares.text == name].set_index("candidate")
        author, share = truth.index[0], truth[[truth.index[0]]].sum() / truth.sum()
        yield {
            "kind": name.partition(":")[0],
            "words right": share_right(table, "probability", truth),
            "closed set": share_right(table, "closed_set_probability", truth),
            "called mixed": result.summary.probability_mixed[name] > 0.5,
            "change found": len(changes) > 0,
            "joins in an interval": np.mean(covered) if covered else np.nan,
            "share in its interval": shares.share_low[author] <= share <= shares.share_high[author],
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--known-words", type=int, default=40_000, help="of each known novel")
    arguments = parser.parse_args()
    random, rows = np.random.default_rng(0), []
    for group, outsider in groups_of(arguments.folder, random):
        texts = cases(group, outsider, random)
        joined = {name: " ".join(text for _, text in parts) for name, parts in texts.items()}
        fit = fitted(group, arguments.known_words)
        rows += measured(bayesattrib.segments(fit, joined), true_stretches(texts))
    kinds = pd.DataFrame(rows).groupby("kind")
    print(
        pd.concat([kinds.size().rename("texts"), (100 * kinds.mean()).round(1)], axis=1).to_string()
    )


if __name__ == "__main__":
    main()

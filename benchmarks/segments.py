"""How well `segments` finds the hands in texts spliced from held-out novels.

    python benchmarks/segments.py FOLDER [--known-words N] [--saved-fit]
    python benchmarks/segments.py FOLDER --no-candidates

FOLDER holds novels named `Author_Title.txt`. Authors with three novels are dealt into groups of
five candidates. Two novels of each are known, and the third gives the texts that are followed.
With no candidates, every novel is tried as it is, and with its end replaced by another author's.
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
SHORT_TEXT = STRETCHES * STRETCH_WORDS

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
            found[f"unspliced: {author} {turn}"] = [(author, somewhere(novel, SHORT_TEXT))]
    return found


def known_texts(group: Novels, words: int) -> dict[str, list[str]]:
    return {
        author: [" ".join(novel[:words]) for novel in novels[:-1]]
        for author, novels in group.items()
    }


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
            "mean probability": result.summary.probability_mixed[name],
            "change found": len(changes) > 0,
            "joins in an interval": np.mean(covered) if covered else np.nan,
            "share in its interval": shares.share_low[author] <= share <= shares.share_high[author],
        }


def joined(texts: dict[str, Stretches]) -> dict[str, str]:
    return {name: " ".join(text for _, text in parts) for name, parts in texts.items()}


def among_candidates(folder: Path, words: int, saved: bool) -> Iterator[dict]:
    random = np.random.default_rng(0)
    for group, outsider in groups_of(folder, random):
        texts, known = cases(group, outsider, random), known_texts(group, words)
        corpus = bayesattrib.calibrate(bayesattrib.as_counts(known)[1]) if saved else known
        yield from measured(bayesattrib.segments(corpus, joined(texts)), true_stretches(texts))


def cases_alone(folder: Path) -> Iterator[dict[str, Stretches]]:
    """For each novel, its texts by kind."""
    corpus, random = bayesattrib.read_corpus(folder), np.random.default_rng(0)
    authors = corpus.documents.author[corpus.documents.author != ""]
    for name, author in authors.items():
        other = random.choice(authors.index[authors != author])
        one, two = (corpus.texts[each].split()[FRONT_MATTER:] for each in (name, other))
        found = {}
        for kind, length in (("whole", min(len(one), len(two))), ("short", SHORT_TEXT)):
            cut = int(length * random.uniform(0.2, 0.8))
            found[f"{kind}, spliced"] = [
                ("1", " ".join(one[:cut])),
                ("2", " ".join(two[cut:length])),
            ]
        yield found | {
            "whole, one author": [("1", corpus.texts[name])],
            "short, one author": [("1", " ".join(one[:SHORT_TEXT]))],
        }


def without_candidates(folder: Path) -> Iterator[dict]:
    for texts in cases_alone(folder):
        result, truths = bayesattrib.segments(None, joined(texts)), true_stretches(texts)
        for change in result.changes.itertuples():
            truth, mixed = truths[change.text], result.summary.probability_mixed[change.text]
            row = {"kind": change.text, "called mixed": mixed > 0.5, "mean probability": mixed}
            if len(truth) > 1:
                join = truth.iloc[0]
                row["join in the interval"] = change.word_low <= join <= change.word_high
                row["within 3% of the text"] = abs(change.word - join) <= 0.03 * truth.sum()
            yield row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--known-words", type=int, default=40_000, help="of each known novel")
    parser.add_argument("--saved-fit", action="store_true", help="so that nothing is spliced")
    parser.add_argument("--no-candidates", action="store_true", help="each text on its own")
    given = parser.parse_args()
    rows = (
        without_candidates(given.folder)
        if given.no_candidates
        else among_candidates(given.folder, given.known_words, given.saved_fit)
    )
    kinds = pd.DataFrame(rows).set_index("kind").astype(float).groupby("kind")
    print(
        pd.concat([kinds.size().rename("texts"), (100 * kinds.mean()).round(1)], axis=1).to_string()
    )


if __name__ == "__main__":
    main()

"""reading.html: each text in passages, with its marked words and the hands in the margin."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from importlib.resources import files
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from bayesattrib.attribution.result import Attribution
from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.errors import InputError, require_one_of
from bayesattrib.features.vocabulary import word_forms
from bayesattrib.report.page import render
from bayesattrib.report.reading.marks import KnownWords, telling_words
from bayesattrib.report.reading.places import Written, unwrapped
from bayesattrib.report.records import records
from bayesattrib.report.text_entries import counted_text, labels, texts_at_hand
from bayesattrib.segmentation.following import divisible_texts, uncalibrated_hands
from bayesattrib.segmentation.passages import LONG_ENOUGH
from bayesattrib.segmentation.tables import Hands

READING_CHOICES = ("default", "all", "none")
MOST_TEXTS, MOST_WORDS = 20, 500_000  # by default
FEWEST_WORDS_DIVIDED = 1000  # a shorter text gets the probabilities of the whole
MOST_AUTHORS = 12
LEAST_SHOWN = 0.0005  # a smaller probability takes up none of its bar


def readable_texts(result: Attribution) -> pd.Index:
    """The disputed texts that are at hand as text, and have odds."""
    names = result.summary.index[result.summary.no_odds == ""]
    corpus = texts_at_hand(result)
    return names[names.isin(corpus.documents.index if corpus else [])]


def texts_to_read(result: Attribution, reading: str) -> list[str]:
    """All of the readable texts, none, or by default as many of the first as are quick to mark."""
    require_one_of("choice of texts to read", reading, READING_CHOICES)
    words = result.summary.words[readable_texts(result)]
    if reading == "default":
        words = words[words.cumsum() - words < MOST_WORDS].head(MOST_TEXTS)
    return [] if reading == "none" else list(words.index)


def reading_view(result: Attribution, texts: Sequence[str] = (), rival: str | None = None) -> str:
    """One offline HTML page of disputed texts, with the evidence marked on their words.

    Parameters
    ----------
    texts
        Their names. By default the first 20, or fewer if they pass 500,000 words.
    rival
        Whose words to mark against the best candidate's. By default the next candidate's.
    """
    readable = readable_texts(result)
    names = list(dict.fromkeys(texts)) or texts_to_read(result, "default")
    if not names or not set(names) <= set(readable):
        raise InputError(f"the texts that can be read are: {some_of(readable) or 'none'}")
    return reading_page(result, names, hands_along(result, names), rival)


def reading_page(
    result: Attribution, names: list[str], hands: Mapping[str, Hands], rival: str | None = None
) -> str:
    """The page of these texts, given the `hands_along` them."""
    pairs = {name: list(result.streams.loc[name, ["candidate", "rival"]]) for name in names}
    for pair in pairs.values():
        pair[1] = rival if rival and rival != pair[0] else pair[1]
    with threadpool_limits(1):  # more threads only slow products as small as these
        telling = {name: telling_words(result, name, *pairs[name]) for name in names}
    tables = {name: result.table[result.table.text == name] for name in names}
    authors = {
        name: list(dict.fromkeys([*pairs[name], *own.candidate]))[:MOST_AUTHORS]
        for name, own in tables.items()
    }
    marked_words = pd.concat([marked.word for marked, _ in telling.values()])
    known = KnownWords(result, list(marked_words.unique()), set().union(*authors.values()))
    called, entries = labels(result), []
    for name, (marked, absent) in telling.items():
        marked, pair = known.borne_out(marked, *pairs[name]), pairs[name]
        margin = hands[name].table() if name in hands else tables[name]
        entries.append(
            {
                **records(result.summary.loc[[name]])[0],
                "label": called[name],
                "pair": pair,
                "cards": [known.card(row, authors[name]) for row in records(marked)],
                "absent": records(absent),
                "passages": passages(result, name, marked, margin, pair),
            }
        )
    script = (files("bayesattrib.report") / "templates/reading.js").read_text("utf-8")
    return render(
        "reading.html",
        {"texts": entries, "left_out": len(result.summary) - len(names)},
        known_at_hand=bool(known.works and result.corpus),
        long_enough=LONG_ENOUGH,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def hands_along(result: Attribution, names: list[str]) -> dict[str, Hands]:
    """The hands in each of these texts that is long enough to divide."""
    long = [name for name in names if result.summary.words[name] >= FEWEST_WORDS_DIVIDED]
    return uncalibrated_hands(result, divisible_texts(result, long))


def passages(
    result: Attribution, name: str, marked: pd.DataFrame, hands: pd.DataFrame, pair: list[str]
) -> list[dict[str, Any]]:
    """A text's passages: their `hands`, and their `runs` of plain text, a word, and its mark."""
    counts = result.counts.select(result.counts.documents.index == name)
    text = unwrapped(counted_text(result, name))
    written = Written.of(text, counts)
    if "last_word" not in hands:
        hands = hands.assign(first_word=1, last_word=counts.documents.words[name])
    by_passage = list(hands.groupby(["first_word", "last_word"]))
    cuts = written.cuts(counts.wording().texts[0], [last for (_, last), _ in by_passage])
    marks, found = marks_by_term(counts, marked.word)[written.terms], []
    for ((first, last), own), (start, stop) in zip(by_passage, pairwise(cuts), strict=True):
        inside = np.flatnonzero((marks >= 0) & (written.starts >= start) & (written.stops <= stop))
        runs = []
        for place in inside:
            begins, ends = written.starts[place], written.stops[place]
            runs.append((text[start:begins], text[begins:ends], int(marks[place])))
            start = ends
        margin = {"first_word": first, "last_word": last, "hands": coloured(own, pair)}
        found.append(margin | {"runs": runs, "rest": text[start:stop].rstrip()})
    return found


def marks_by_term(counts: Counts, words: pd.Series) -> np.ndarray:
    """For each counted term, and last for an uncounted one: its place among `words`, or -1."""
    stream = counts.streams[WORDS]
    marks = np.full(len(stream.terms) + 1, -1)
    forms = words.map(word_forms).explode()
    marks[stream.find(list(forms))] = forms.index
    marks[-1] = -1
    return marks


def coloured(hands: pd.DataFrame, pair: list[str]) -> list[dict[str, Any]]:
    """A passage's visible hypotheses, likeliest first, each with the name of its colour."""
    colours = {pair[0]: "best", pair[1]: "rival", SOMEONE_ELSE: "stranger"}
    ranked = sorted(zip(hands.probability, hands.candidate, strict=True), reverse=True)
    return [
        {"author": author, "probability": chance, "colour": colours.get(author, "other")}
        for chance, author in ranked
        if chance >= min(LEAST_SHOWN, ranked[0][0])
    ]

"""Which words to mark in a text, and what is known of each."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np
import pandas as pd

from bayesattrib.attribution.markers import marker_table
from bayesattrib.attribution.opposition import word_rate_draws
from bayesattrib.attribution.result import Attribution
from bayesattrib.counts.counts import WORDS
from bayesattrib.features.vocabulary import Tabulator, Vocabulary
from bayesattrib.report.concordance import concordance, pattern_for
from bayesattrib.report.records import Rows, records
from bayesattrib.report.text_entries import counted_text

MARKED_EACH_WAY, ABSENT_WORDS = 20, 6
LEAST_RATIO, STRONG_RATIO = 1.2, 2
AUTHORS_QUOTED, WORKS_QUOTED = 3, 2
TEXTS_HELD = 64


def telling_words(
    result: Attribution, name: str, best: str, rival: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The words of a text that lean most each way, and those that tell most by their absence.

    A word leans to the author who uses it more. That is what one use says, even where the text as
    a whole has so few of them that the count favours the other.
    """
    words = result.word_evidence(name, best, rival)
    words = words[words.stream == WORDS]
    absent = words[words.observed == 0].sort_values("raw_ln_odds", key=abs, ascending=False)
    ratio = words.expected / words.expected_by_rival
    words = words.assign(for_best=ratio > 1, ratio=np.maximum(ratio, 1 / ratio))
    words = words[(words.observed > 0) & (words.ratio >= LEAST_RATIO)]
    strength = np.sqrt(words.observed) * np.log(words.ratio)
    ranked = words.loc[strength.sort_values(ascending=False, kind="stable").index]
    marked = ranked.groupby("for_best").head(MARKED_EACH_WAY).reset_index(drop=True)
    return marked.assign(strong=marked.ratio >= STRONG_RATIO), absent.head(ABSENT_WORDS)


class KnownWords:
    """Some words' rates under some authors, and their uses in the known works."""

    def __init__(self, result: Attribution, words: Sequence[str], authors: Collection[str]) -> None:
        known = result.counts.known()
        self.works = list(known.documents.work.items())
        self.text = lru_cache(TEXTS_HELD)(partial(counted_text, result))
        self.quoted: dict[tuple[str, str], Rows] = {}
        self.pattern = cache(partial(pattern_for, settings=result.counts.settings))
        self.rows = known.documents.groupby("author").indices
        self.counts: dict[str, np.ndarray] = {}
        if self.rows and words:
            table = Tabulator(known, Vocabulary.of_words(list(words))).texts()
            self.counts = dict(zip(words, table.T, strict=True))
        self.rates: dict[str, dict[str, Any]] = {word: {} for word in words}
        draws = word_rate_draws(result.calibrated.fit, words, held_only=known.documents.empty)
        if draws is not None:
            draws = draws.isel(author=draws.indexes["author"].isin(authors))
            for row in records(marker_table(draws)):
                self.rates[row.pop("word")][row["author"]] = row

    def borne_out(self, marked: pd.DataFrame, best: str, rival: str) -> pd.DataFrame:
        """The marks but for those that lean against the authors' usual rates.

        What is expected in one text also follows its subject, which a reader could not check.
        """

        def agrees(word: str, for_best: bool) -> bool:
            own = self.rates[word]
            both = best in own and rival in own
            return not both or (own[best]["rate"] > own[rival]["rate"]) == for_best

        keep = np.array(list(map(agrees, marked.word, marked.for_best)), bool)
        return marked[keep].reset_index(drop=True)

    def uses(self, word: str, author: str) -> Rows:
        """A line from each of the author's few texts that use the word most."""
        if author not in self.rows:
            return []
        if (word, author) not in self.quoted:
            rows = self.rows[author]
            counts = self.counts[word]
            pattern = self.pattern(word)
            most = rows[np.argsort(-counts[rows], kind="stable")[:WORKS_QUOTED]]
            lines = []
            for name, work in (self.works[row] for row in most if counts[row]):
                text = self.text(name)  # its first use may be on a title page
                found = concordance(text, pattern, 1, len(text) // 4)
                lines += [line | {"work": work} for line in found or concordance(text, pattern, 1)]
            self.quoted[word, author] = lines
        return self.quoted[word, author]

    def card(self, row: Mapping[str, Any], authors: Sequence[str]) -> dict[str, Any]:
        """A marked word with its rates, and its uses by the first few `authors`."""
        rates = self.rates[row["word"]]
        return {
            **row,
            "rates": [rates[author] for author in authors if author in rates],
            "uses": {author: self.uses(row["word"], author) for author in authors[:AUTHORS_QUOTED]},
        }

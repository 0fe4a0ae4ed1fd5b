"""Invented corpora of any size, for timing on inputs that no code was tuned on."""

from pathlib import Path

import numpy as np

VOCABULARY = 30_000
LETTERS = np.array(list("abcdefghijklmnopqrstuvwxyz"))


def write_corpus(folder: Path, authors: int, works: int, words: int, disputed: int) -> Path:
    """Write texts with Zipf's word frequencies, shifted by author, work and shared factors."""
    random = np.random.default_rng(0)
    spelled = ["".join(random.choice(LETTERS, 3 + n // 4000)) for n in range(VOCABULARY)]
    terms = np.array([",", ".", *spelled[2:]], object)
    population = -np.log(np.arange(VOCABULARY) + 2.7)
    loadings = 0.1 * random.normal(size=(10, VOCABULARY))
    habits = population + 0.15 * random.normal(size=(authors, VOCABULARY))

    def write(path: Path, author: int) -> None:
        shift = random.normal(size=10) @ loadings + 0.2 * random.normal(size=VOCABULARY)
        ends = np.cumsum(np.exp(habits[author] + shift))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(" ".join(terms[np.searchsorted(ends, ends[-1] * random.random(words))]))

    for number in range(authors * works):
        write(folder / f"a{number // works}_{number}.txt", number // works)
    for number in range(disputed):
        write(folder / f"disputed_a{number % authors}-{number}.txt", number % authors)
    return folder

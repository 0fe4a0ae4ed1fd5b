"""A reference population: priors for each feature, learned from many other authors."""

import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from bayesattrib.corpus.files import naming, open_archive, read_bytes, refusing_damage
from bayesattrib.corpus.settings import Settings
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.counts.keys import find_terms
from bayesattrib.counts.spelling import fold_letters
from bayesattrib.errors import InputError
from bayesattrib.model.specification import FITTING_POPULATION, NO_POPULATION
from bayesattrib.output import staged

FORMAT = 1
SHIPPED = Path(__file__).parents[1] / "data" / "populations"
QUANTITIES = ("log_rate", "scale", "variation", "burst")
COMMON_WORDS = 200
LEAST_AFFINITY = 0.75  # texts of one language have 0.8 or more, and of two under 0.6


@dataclass(frozen=True)
class Population:
    """What many authors in several genres show of each feature. It holds no text.

    Attributes
    ----------
    description
        Its `name`, numbers of `authors`, `works` and `words`, `genres`, `sources` and `settings`.
    features
        A row per feature: the mean `log_rate` per thousand words, the `scale` between authors,
        the `variation` between one author's works, and the `burst` inside a work.
    loading
        Features by factors.
    samples, sample_authors
        The counts in one passage of `description["sample_words"]` words from each work, and its
        author. They stand for strangers.
    """

    description: Mapping[str, Any]
    features: pd.DataFrame
    loading: np.ndarray
    samples: sparse.csr_array
    sample_authors: np.ndarray

    def rows_of(self, names: list[str], settings: Mapping[str, Any]) -> np.ndarray:
        """Where each of a corpus's features is, or -1."""
        return matched(names, settings, self.features.index.tolist(), self.description["settings"])


def matched(
    wanted: list[str], one: Mapping[str, Any], among: list[str], other: Mapping[str, Any]
) -> np.ndarray:
    """`find_terms` between two sets of terms, with letters folded wherever either folds them."""
    both = Settings.of({key: one.get(key) or other.get(key) for key in ("fold_uv", "fold_ij")})
    return find_terms(fold_letters(wanted, both), fold_letters(among, both))


def save_population(population: Population, path: str | Path) -> None:
    """Write a population as a compressed NumPy archive, with no pickle."""
    features, path = population.features, Path(path)
    unit = np.abs(population.loading).max(1, initial=1e-6) / 63
    words = features.log_rate[features.stream == WORDS].nlargest(COMMON_WORDS)
    head = {"format": FORMAT, **population.description, "common": np.exp(words).round(4).to_dict()}
    labels = {
        "names": list(features.index),
        "streams": list(features.stream),
        "authors": list(population.sample_authors),
    }
    with staged(path.parent) as folder, (folder / path.name).open("wb") as file:
        np.savez_compressed(
            file,
            head=np.frombuffer(json.dumps(head).encode(), np.uint8),
            labels=np.frombuffer(json.dumps(labels, ensure_ascii=False).encode(), np.uint8),
            quantities=features[list(QUANTITIES)].to_numpy(np.float32).T,
            loading=np.round(population.loading.T / unit).astype(np.int8),
            unit=unit.astype(np.float32),
            samples=population.samples.toarray().astype(np.uint16).T,
        )


def shipped() -> dict[str, Path]:
    """The populations in the package, by language."""
    return {path.stem: path for path in sorted(SHIPPED.glob("*.npz"))}


def load_population(choice: str) -> Population | None:
    """The population of this language or in this file; None for "none"."""
    if choice in (NO_POPULATION, FITTING_POPULATION):
        return None
    path = shipped().get(choice.casefold().replace(" ", "-"), Path(choice).expanduser())
    if not path.is_file():
        known = ", ".join([FITTING_POPULATION, NO_POPULATION, *shipped()])
        raise InputError(f"the population {choice} is neither a file nor one of {known}")
    with naming(path):
        return population_in(read_bytes(path))


@lru_cache(2)
def population_in(data: bytes) -> Population:
    """The population that a file's bytes hold."""
    open_archive(data)  # refuses one that unpacks to too much
    with refusing_damage("population"), np.load(io.BytesIO(data)) as arrays:
        head, labels = (json.loads(arrays[name].tobytes()) for name in ("head", "labels"))
        if (found := head.pop("format")) != FORMAT:
            raise InputError(f"its format is version {found}; upgrade bayesattrib to read it")
        del head["common"]
        features = pd.DataFrame(arrays["quantities"].T.astype(float), labels["names"], QUANTITIES)
        return Population(
            head | {"sha256": hashlib.sha256(data).hexdigest()},
            features.assign(stream=labels["streams"]),
            (arrays["loading"] * arrays["unit"]).T,
            sparse.csr_array(arrays["samples"].T),
            np.array(labels["authors"], object),
        )


def fitting_population(known: Counts) -> str:
    """The shipped population whose commonest words are most like these texts', or "none"."""
    totals = pd.Series(known.totals().sum(0), known.streams[WORDS].terms)
    own = totals.nlargest(5 * COMMON_WORDS)
    affinities = {NO_POPULATION: LEAST_AFFINITY}
    for name, path in shipped().items():
        with zipfile.ZipFile(path) as archive, archive.open("head.npy") as file:
            head = json.loads(np.lib.format.read_array(file).tobytes())
        theirs = np.array(list(head["common"].values()))
        rows = matched(own.index.tolist(), known.settings, list(head["common"]), head["settings"])
        ours = np.bincount(rows[rows >= 0], own[rows >= 0], len(theirs))
        # Bhattacharyya's coefficient between the two lists of commonest words.
        total = own.head(COMMON_WORDS).sum() * theirs.sum()
        affinities[name] = np.sqrt(ours * theirs / max(total, 1e-9)).sum()
    return max(affinities, key=affinities.__getitem__)

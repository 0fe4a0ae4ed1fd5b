"""The methods that an evaluation can set side by side: models and comparison methods alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bayesattrib.comparison.methods import METHODS, Method, candidates_of
from bayesattrib.comparison.verifiers import VERIFIERS
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import Tabulator, Vocabulary
from bayesattrib.model.specification import (
    DEFAULT_MODEL,
    TWO_CANDIDATE_MODEL,
    Model,
    load_model,
    named_models,
)
from bayesattrib.validation.trials import model_method

DEFAULT_METHODS = (DEFAULT_MODEL, "poisson", "burrows-delta", "cosine-delta")


@dataclass(frozen=True)
class Contender:
    """A method under its name, with the streams that it needs, and its model if it is one."""

    name: str
    method: Method
    streams: tuple[str, ...] = (WORDS,)
    model: Model | None = None


Choice = str | Path | Model | Contender


def contender(choice: Choice) -> Contender:
    """From a method's or model's name, a TOML file or a `Model`. A `Contender` stays as it is."""
    if isinstance(choice, Contender):
        return choice
    if isinstance(choice, str) and choice in METHODS:
        return Contender(choice, METHODS[choice], VERIFIERS.get(choice, (WORDS,)))
    names = [*named_models(), *METHODS]
    if not isinstance(choice, Model) and str(choice) not in names and not Path(choice).is_file():
        raise InputError(f"{choice} is neither a file nor one of the methods {', '.join(names)}")
    model = load_model(choice)
    return Contender(model.name, model_method(model), model.features.streams, model)


def contenders(choices: Sequence[Choice]) -> list[Contender]:
    """The chosen methods, whose names must differ, or else the default ones."""
    found = [contender(choice) for choice in choices or DEFAULT_METHODS]
    names = [each.name for each in found]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two of the methods are called {twice[0]}; give each its own name")
    return found


def streams_of(chosen: Sequence[Contender]) -> set[str]:
    """What must be counted for these methods."""
    return {stream for each in chosen for stream in each.streams}


def suits_two_candidate_model(known: Counts) -> bool:
    """Whether there are just two candidates, whose texts hold most of that model's words."""
    known = candidates_of(known)
    if known.documents.author.nunique() != 2:
        return False
    words = Vocabulary.of_words(list(load_model(TWO_CANDIDATE_MODEL).features.words))
    return bool(Tabulator(known, words).texts().any(0).mean() > 0.5)

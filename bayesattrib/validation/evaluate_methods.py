"""The methods that an evaluation can set side by side: models and comparison methods alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bayesattrib.calibration.trials import Method, model_method
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.counts.roles import candidates_of
from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import Tabulator, Vocabulary
from bayesattrib.model.specification import (
    DEFAULT_MODEL,
    Definition,
    Model,
    model_for,
    named_models,
)
from bayesattrib.rivals.needs import Needs
from bayesattrib.validation.methods import METHODS, RIVALS
from bayesattrib.verifiers.settings import VERIFIERS

DEFAULT_METHODS = (DEFAULT_MODEL, "poisson", "burrows-delta", "cosine-delta")
LEAST_WORDS_FOUND = 0.5  # of a model's own list


@dataclass(frozen=True)
class Contender:
    """A method under its name, with the streams that it needs, and its model if it is one."""

    name: str
    method: Method
    streams: tuple[str, ...] = (WORDS,)
    model: Model | None = None
    needs: Needs | None = None


type Choice = str | Path | Model | Definition | Contender


def contender(choice: Choice, settings: Mapping[str, Any] | None = None) -> Contender:
    """From a method's or model's name, a TOML file or a `Model`. A `Contender` stays as it is."""
    if isinstance(choice, Contender):
        return choice
    if isinstance(choice, str) and choice in RIVALS:
        RIVALS[choice].require_installed()
        return Contender(choice, METHODS[choice], RIVALS[choice].streams, needs=RIVALS[choice])
    if isinstance(choice, str) and choice in METHODS:
        return Contender(choice, METHODS[choice], VERIFIERS.get(choice, (WORDS,)))
    names = [*named_models(), *METHODS]
    if isinstance(choice, str | Path) and str(choice) not in names and not Path(choice).is_file():
        raise InputError(f"{choice} is neither a file nor one of the methods {', '.join(names)}")
    model = model_for(choice, None, settings)
    return Contender(model.name, model_method(model), model.features.streams, model)


def contenders(
    choices: Sequence[Choice], settings: Mapping[str, Any] | None = None
) -> list[Contender]:
    """The chosen methods, whose names must differ, or else the default ones."""
    found = [contender(choice, settings) for choice in choices or DEFAULT_METHODS]
    names = [each.name for each in found]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two of the methods are called {twice[0]}; give each its own name")
    return found


def streams_of(chosen: Sequence[Contender]) -> set[str]:
    """What must be counted for these methods."""
    return {stream for each in chosen for stream in each.streams}


def suited_models(known: Counts) -> list[Contender]:
    """The named models with a fixed number of candidates and list of words that fit these texts."""
    known, found = candidates_of(known), []
    for model in named_models().values():
        if model.candidates == known.documents.author.nunique():
            words = Vocabulary.of_words(list(model.features.words))
            if Tabulator(known, words).texts().any(0).mean() > LEAST_WORDS_FOUND:
                found.append(contender(model))
    return found

"""The choices that decide what is read from a file and what counts as a word."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Self

from bayesattrib.corpus.divisions import KINDS
from bayesattrib.errors import InputError

LONGEST_NGRAM = 10


@dataclass(frozen=True)
class Settings:
    """How texts are read and counted. Callers pass these as a plain dictionary.

    Attributes
    ----------
    encoding
        The encoding of text files and tables; detected when None.
    keep_notes
        Count notes, and in a play what is not spoken.
    keep_running_heads
        Count running heads and feet, page numbers and download stamps.
    skip_quotes
        Leave out quoted matter.
    fold_uv, fold_ij
        Read v as u, and j as i.
    variants
        Each spelling or form, with the word that it counts as.
    leave_out
        Words that are not counted at all.
    segment
        Find the words of scripts that are written without spaces.
    ngram
        The length of character n-grams, or several lengths. With `as_typed` it is 3 and 4.
    as_typed
        The texts are as their authors typed them, so no spelling or punctuation is an editor's.
    keep_editions
        Do not merge an edition's spellings, or set aside its punctuation.
    divisions
        The kind of division to look for in the disputed texts, which the argument `by` sets.
    learned
        What counting learned from the known texts, by which new texts are treated alike: their
        commonest `words` and whole `length`, and what was found of their editions.
    """

    encoding: str | None = None
    keep_notes: bool = False
    keep_running_heads: bool = False
    skip_quotes: bool = False
    fold_uv: bool = False
    fold_ij: bool = False
    variants: Mapping[str, str] = field(default_factory=dict)
    leave_out: Sequence[str] = ()
    segment: bool = True
    ngram: int | Sequence[int] = 4
    as_typed: bool = False
    keep_editions: bool = False
    divisions: str | None = None
    learned: Mapping[str, Any] | None = field(default=None, repr=False)

    @classmethod
    def of(cls, given: Mapping[str, Any] | None) -> Self:
        """The defaults with `given` laid over them. An unknown name is an error."""
        names = [setting.name for setting in fields(cls)]
        if unknown := sorted(set(given or {}) - set(names)):
            raise InputError(f"no setting is called {unknown[0]!r}; there are {', '.join(names)}")
        typed: dict[str, Any] = {"ngram": (3, 4)} if (given or {}).get("as_typed") else {}
        settings = cls(**{**typed, **(given or {})})
        if not set() < set(settings.ngram_sizes) <= set(range(1, LONGEST_NGRAM + 1)):
            raise InputError(f"ngram must be from 1 to {LONGEST_NGRAM}, not {settings.ngram}")
        if isinstance(settings.leave_out, str):
            raise InputError("leave_out must be a list of words, not one string")
        if settings.divisions not in (None, *KINDS):
            raise InputError(f"a text is divided by {', '.join(KINDS)}, not {settings.divisions!r}")
        return settings

    @property
    def ngram_sizes(self) -> list[int]:
        """The lengths of character n-grams, in order."""
        return sorted(set(self.ngram)) if isinstance(self.ngram, Sequence) else [self.ngram]

    @property
    def trusts_texts(self) -> bool:
        """Whether spelling and punctuation are counted as they stand."""
        return self.as_typed or self.keep_editions

    @property
    def merges(self) -> Mapping[str, str]:
        """Each form that an edition has for a word, with that word."""
        return {} if self.trusts_texts else (self.learned or {}).get("merges", {})

    def recorded(self) -> dict[str, Any]:
        """A JSON-ready record. What belongs only to the files at hand is left out."""
        record = asdict(self) | {"leave_out": sorted(self.leave_out)}
        record["ngram"] = self.ngram_sizes if len(self.ngram_sizes) > 1 else self.ngram_sizes[0]
        del record["encoding"], record["divisions"]
        return record

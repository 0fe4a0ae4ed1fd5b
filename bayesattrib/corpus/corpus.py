"""A declared corpus: which texts there are, who wrote them, and what each is for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from bayesattrib.corpus.divisions import Division
from bayesattrib.corpus.texts import Utf8Texts, as_utf8

CANDIDATE, BACKGROUND, DISPUTED = "candidate", "background", "disputed"
SOMEONE_ELSE = "(someone else)"


@dataclass(frozen=True)
class Corpus:
    """Texts with their declared authors and roles.

    Attributes
    ----------
    documents
        A row per text, indexed by its name (`text`). Columns: `author` (empty when disputed),
        `work` (the text's name unless declared), `genre` (empty when unknown), `year` (float, NaN
        when unknown), `role` (candidate, background or disputed), `sha256`, then any free columns.
    texts
        Each text by name, with its layout and spelling as read.
    notices
        What was dropped, skipped or assumed while reading.
    annotations
        For annotated texts, a UTF-8 line per token: its lemma, a tab, and its part of speech.
    divisions
        For disputed texts, the acts, scenes, chapters or speeches that were asked for and found.
    """

    documents: pd.DataFrame
    texts: Mapping[str, str]
    notices: tuple[str, ...] = ()
    annotations: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    divisions: Mapping[str, Sequence[Division]] = field(default_factory=dict, repr=False)

    def select(self, names: Sequence[str]) -> "Corpus":
        """These texts alone, without notices. No text is copied."""
        texts = Utf8Texts({name: as_utf8(self.texts, name) for name in names})
        annotations = {name: self.annotations[name] for name in names if name in self.annotations}
        divisions = {name: self.divisions[name] for name in names if name in self.divisions}
        return Corpus(self.documents.loc[names], texts, (), annotations, divisions)

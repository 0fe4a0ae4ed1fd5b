"""What a reader is given besides a file's bytes."""

from collections import Counter
from dataclasses import dataclass, field

from bayesattrib.corpus.divisions import Marks
from bayesattrib.corpus.settings import Settings


@dataclass(frozen=True)
class Reading:
    """The settings for one text, and what the user should be told about it.

    Attributes
    ----------
    remarks
        Sentences with `{texts}` in the place of the text's name, so that one notice can name all
        the texts that it applies to.
    furniture
        The running heads, feet and stamps that were dropped, and how often.
    annotation
        The lemmas and tags that were read, as `Corpus.annotations` holds them.
    marks
        The divisions that were met.
    """

    settings: Settings
    remarks: list[str] = field(default_factory=list)
    furniture: Counter[str] = field(default_factory=Counter)
    annotation: bytearray = field(default_factory=bytearray)
    marks: Marks = field(default_factory=Marks)

    def mark(self, label: str) -> str:
        """What to put in the text where a division opens."""
        return self.marks.at(label, len(self.annotation))

    def annotate(self, lemma: str, tag: str) -> None:
        """Note the next token's lemma and part of speech. Either may be empty."""
        if lemma or tag:
            cells = ("_".join(cell.split()) for cell in (lemma, tag))
            self.annotation.extend(("\t".join(cells) + "\n").encode(errors="replace"))

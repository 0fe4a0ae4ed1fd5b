"""What a rival needs of the counts and of the installation, and the refusal when it lacks that."""

from dataclasses import dataclass
from importlib import import_module

from bayesattrib.counts.counts import PUNCTUATION, WORDS, Counts
from bayesattrib.errors import InputError


@dataclass(frozen=True)
class Needs:
    """A method's name, its streams, whether it reads words in order, and its optional modules."""

    name: str
    streams: tuple[str, ...] = (WORDS,)
    word_order: bool = False
    modules: tuple[str, ...] = ()

    def require_installed(self) -> None:
        """Import the modules. Folds run in threads, which must not be the first to do so."""
        try:
            for module in self.modules:
                import_module(module)
        except ModuleNotFoundError as error:
            raise InputError(
                f"{self.name} needs scikit-learn: in bayesattrib's folder, run "
                "`uv sync --extra rivals` or `pip install '.[rivals]'`"
            ) from error

    def require(self, counts: Counts) -> None:
        """Refuse counts that lack something. Texts without punctuation will do."""
        self.require_installed()
        if self.word_order and counts.word_order is None:
            raise InputError(
                f"{self.name} needs the order of the words, which a table of counts lacks; "
                "give the texts themselves"
            )
        if not counts.has_lengths:
            raise InputError(f"{self.name} needs counts, but this table holds only frequencies")
        if missing := sorted(set(self.streams) - {PUNCTUATION, *counts.streams}):
            raise InputError(f"{self.name} needs counts of {missing[0]}, but these have none")

"""The fast way to the tokens of many texts.

Each text is cut at the ASCII characters that no word can cross. The plain definition is then
applied once to each distinct piece, of which a corpus has about one for every hundred words.
"""

import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from bayesattrib.counts.arrays import ranges
from bayesattrib.counts.words import BREAK, GAP, HYPHEN, MARKS, SIGNS, TOKEN, WRAP, prepare
from bayesattrib.workers import in_threads

SPACE = ord(" ")
ALONE = "".join(MARKS) + GAP
IN_PIECE = string.ascii_letters + string.digits + "'`_" + HYPHEN + BREAK + WRAP
# A piece of these letters alone is its own token.
PLAIN_LETTERS = "a-zß-öø-ÿāăąćčďđēėęěğīįıľłńňōőœřśşšţťūůűųźżžșțа-џ"
TOKEN_OR_END = regex.compile(TOKEN.pattern + "|\n")
# A pool that hands memory back, where Arrow's own would keep each thread's peak.
POOL = pa.system_memory_pool()


def byte_table(change: Callable[[str], int]) -> bytes:
    """A table for `bytes.translate` that changes ASCII only."""
    return bytes(change(chr(byte)) if byte < 128 else byte for byte in range(256))


# Bytes are recoded so that their kind shows in their size: lone signs, then space, then the rest.
RECODED = {sign: 16 + place for place, sign in enumerate(ALONE)} | {BREAK: ord("B"), WRAP: ord("W")}
RECODE = byte_table(lambda c: RECODED.get(c, ord(c.lower()) if c in IN_PIECE else SPACE))
RESTORE = bytes.maketrans(bytes(RECODED.values()), "".join(RECODED).encode())


def release_memory() -> None:
    """Hand freed memory back: each thread's share would otherwise stay with the process."""
    POOL.release_unused()
    pa.default_memory_pool().release_unused()


def cut(data: bytes) -> tuple[np.ndarray, pa.Array]:
    """A text as the numbers of its pieces, and the pieces that they stand for."""
    recoded = data.translate(RECODE)
    codes = np.frombuffer(recoded, np.uint8)
    inside = codes > SPACE
    starts = np.append(codes < SPACE, True)
    starts[1:-1] |= inside[1:] > inside[:-1]
    starts[0] = True
    # A piece keeps the spaces after it, so that Arrow can use the text's own memory.
    offsets = np.flatnonzero(starts).astype(np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(recoded)]
    pieces = pa.Array.from_buffers(pa.string(), len(offsets) - 1, buffers)
    numbers, distinct = number(pieces)
    trimmed = pc.ascii_rtrim(distinct, " ", memory_pool=POOL)
    return numbers.astype(np.min_scalar_type(len(distinct))), trimmed


def number(strings: pa.Array) -> tuple[np.ndarray, pa.Array]:
    """A number for each string, and the distinct strings."""
    encoded = pc.dictionary_encode(strings, memory_pool=POOL)
    return encoded.indices.to_numpy(), encoded.dictionary


@dataclass(frozen=True)
class Tokenised:
    """The tokens of many texts, as numbers into `terms`, which begins with `SIGNS`.

    Attributes
    ----------
    text_pieces
        Each text, by its index, as numbers into its own distinct pieces.
    piece_numbers
        For each text, the numbers of those pieces in the whole corpus.
    piece_starts, piece_tokens
        Where each piece's tokens begin, and the tokens of all the pieces end to end.
    """

    terms: pa.Array
    text_pieces: dict[int, np.ndarray]
    piece_numbers: list[np.ndarray]
    piece_starts: np.ndarray
    piece_tokens: np.ndarray

    def pop(self, index: int) -> np.ndarray:
        """The tokens of one text, whose pieces are then let go."""
        pieces = self.piece_numbers[index]
        first = self.piece_starts[pieces]
        sizes = self.piece_starts[pieces + 1] - first
        own = self.text_pieces.pop(index).astype(np.intp)
        found = self.piece_tokens.take(first, mode="clip").take(own)
        # Nearly every piece is one token; only the others need spelling out.
        odd = np.flatnonzero((sizes != 1).take(own))
        odd_first, odd_sizes = first[own[odd]], sizes[own[odd]]
        extra = np.maximum(odd_sizes - 1, 0)
        rest = self.piece_tokens[ranges(odd_first + 1, extra)]
        empty = odd[odd_sizes == 0] + np.cumsum(extra)[odd_sizes == 0]
        return np.delete(np.insert(found, np.repeat(odd + 1, extra), rest), empty)


def as_flags(flags: pa.Array) -> np.ndarray:
    """Arrow's booleans as NumPy's."""
    return flags.to_numpy(zero_copy_only=False)


def tokens_of(pieces: pa.Array, segment: bool) -> tuple[pa.Array, np.ndarray]:
    """The tokens of these pieces by the plain definition, and the place of each one's piece."""
    lines = "\n".join([*pieces.to_pylist(), ""]).encode().translate(RESTORE).decode()
    found = pa.array(TOKEN_OR_END.findall(prepare(lines, segment)), pa.string())
    is_end = as_flags(pc.equal(found, "\n"))
    return found.filter(~is_end), np.cumsum(is_end)[~is_end]


def tokenise[A](texts: Sequence[A], marked: Callable[[A], bytes], segment: bool) -> Tokenised:
    """Tokenise texts, each of which `marked` gives as UTF-8 with its line ends marked."""
    text_pieces, distinct = zip(*in_threads(lambda text: cut(marked(text)), texts), strict=True)
    ends = np.cumsum([len(pieces) for pieces in distinct])
    numbers, pieces = number(pa.concat_arrays(distinct, POOL))
    del distinct
    release_memory()
    is_plain = as_flags(pc.match_substring_regex(pieces, f"^[{PLAIN_LETTERS}]+$"))
    is_ascii = as_flags(pc.string_is_ascii(pieces))
    spelled, places = [pa.array(SIGNS), pieces.filter(is_plain)], [np.flatnonzero(is_plain)]
    for chosen in (is_ascii & ~is_plain, ~is_ascii & ~is_plain):  # ASCII is quicker by itself
        found, own = tokens_of(pieces.filter(chosen), segment)
        spelled.append(found)
        places.append(np.flatnonzero(chosen)[own])
    tokens, terms = number(pa.concat_arrays(spelled, POOL))
    owners = np.concatenate(places)
    starts = np.r_[0, np.cumsum(np.bincount(owners, minlength=len(pieces)))]
    ordered = np.r_[tokens[len(SIGNS) :][np.argsort(owners, kind="stable")], 0].astype(np.int32)
    return Tokenised(
        terms, dict(enumerate(text_pieces)), np.split(numbers, ends[:-1]), starts, ordered
    )

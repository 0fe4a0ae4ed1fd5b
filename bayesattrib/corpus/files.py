"""Getting bytes and text out of files and archives, within stated limits."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bayesattrib.errors import InputError

MEGABYTE = 1_000_000
LARGEST_FILE = 1_000 * MEGABYTE
LARGEST_MARKUP = 100 * MEGABYTE  # parsed as a tree, which is many times the file's size
MOST_TAGS = 5_000_000
LARGEST_MARKDOWN = 20 * MEGABYTE
MOST_MARKDOWN_SIGNS = 1_000_000
LARGEST_CORPUS = 4_000 * MEGABYTE
MOST_CELLS = 100_000_000
MOST_FILES = 1_000_000
# Prose packs about 3 to 1 and word processors' XML about 30 to 1; only a bomb comes near this.
MOST_EXPANSION = 200
ALWAYS_UNPACKED = 200 * MEGABYTE


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the name of `source` before the message of any input error inside the block."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
    except OSError as error:
        raise InputError(f"{source}: {error.strerror or error}") from error


def check_limit(amount: int, limit: int, unit: str) -> None:
    """Refuse an amount that is past its limit."""
    if amount > limit:
        raise InputError(f"{amount:,} {unit} is past the limit of {limit:,}")


def check_markup_size(data: bytes) -> None:
    """Refuse XML or HTML whose tree would not fit in the stated memory."""
    check_limit(len(data), LARGEST_MARKUP, "bytes of XML or HTML")
    check_limit(data.count(b"<"), MOST_TAGS, "tags")


def read_bytes(path: Path) -> bytes:
    """The contents of an ordinary file."""
    if not path.is_file():
        raise InputError("this is not an ordinary file" if path.exists() else "no such file")
    check_limit(path.stat().st_size, LARGEST_FILE, "bytes in one file")
    return path.read_bytes()


def decode(data: bytes, encoding: str | None = None) -> str:
    """Bytes as text, in the named encoding or else the detected one."""
    import chardet

    if encoding is None:
        # The superset is how browsers read a label: windows-1252 for ISO-8859-1.
        encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
        if encoding is None:
            raise InputError("this is not a text file; if it is, name its encoding (--encoding)")
        if not encoding.lower().startswith(("utf-16", "utf-32")):
            refuse_damaged_utf8(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError(f"{error}; name the right encoding (--encoding)") from error


def refuse_damaged_utf8(data: bytes) -> None:
    """Refuse UTF-8 with stray bytes, which is detected as a legacy encoding and then garbled."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        valid = data.decode(errors="ignore")
        stray = len(data) - len(valid.encode())
        if len(valid) - len(valid.encode("ascii", "ignore")) >= stray:
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"this is UTF-8 but for stray bytes, the first of them on line {line:,} "
                f"(0x{data[error.start]:02x}); correct them, or name the encoding (--encoding)"
            ) from error


def unpack_limit(packed: int) -> int:
    """The most bytes that a compressed file of this size may unpack to."""
    return min(max(packed * MOST_EXPANSION, ALWAYS_UNPACKED), LARGEST_CORPUS)


def open_archive(data: bytes) -> zipfile.ZipFile:
    """A zip archive (as DOCX, EPUB and xlsx are too) that is safe to unpack."""
    with refusing_damage("zip archive"):
        try:  # many tools, macOS's among them, write names in UTF-8 without saying so
            archive = zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(io.BytesIO(data))
    members = archive.infolist()
    check_limit(len(members), MOST_FILES, "files in one archive")
    unpacked = sum(member.file_size for member in members)
    check_limit(unpacked, unpack_limit(len(data)), "bytes when unpacked")
    return archive


@contextmanager
def refusing_damage(kind: str) -> Iterator[None]:
    """Around a parser of files, which may raise almost anything when given a damaged one."""
    try:
        yield
    except (InputError, ImportError, MemoryError):
        raise
    except Exception as error:
        raise InputError(f"this is not a readable {kind} ({error})") from error

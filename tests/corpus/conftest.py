import io
import zipfile

import pytest

from bayesattrib import count_corpus, read_corpus


@pytest.fixture
def saved(tmp_path):
    """A function from a file's name and contents to the corpus of that one file."""

    def read(name, data, **settings):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return read_corpus(None, tmp_path / name, settings)

    return read


@pytest.fixture
def words_in(saved):
    """A function from a file's name and contents to the words that are counted, in order."""

    def read(name, data, **settings):
        counts = count_corpus(saved(name, data, **settings), ["words"], settings=settings)
        return " ".join(counts.streams["words"].terms[counts.word_order])

    return read


@pytest.fixture
def zipped():
    """A function from names and contents to the bytes of a zip."""

    def pack(members):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members.items():
                archive.writestr(name, data)
        return buffer.getvalue()

    return pack

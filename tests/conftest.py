import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora and reference numbers that sits beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        reason = "needs the corpora and reference numbers in ../shared"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return folder

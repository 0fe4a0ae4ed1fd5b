"""From a command's options to a method's settings, and the record of both."""

import argparse
import json
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any


def settings_of[T](kind: type[T], arguments: argparse.Namespace) -> T:
    """The dataclass `kind`, with each option that the user gave in the field of its name."""
    given = {field.name: getattr(arguments, field.name) for field in fields(kind)}  # type: ignore[arg-type]
    return kind(**{name: value for name, value in given.items() if value is not None})


def write_settings(arguments: argparse.Namespace, settings: Any, folder: Path) -> None:
    """Record what produced the results in `folder`, in a file named after the command."""
    record = {name: value for name, value in vars(arguments).items() if name != "run"}
    text = json.dumps(record | asdict(settings), indent=2, default=str, ensure_ascii=False)
    (folder / f"{arguments.command}_settings.json").write_text(text + "\n", "utf-8")

"""Write commands.md from the command line's own help."""

import os
from pathlib import Path

from bayesattrib.cli.main import COMMANDS, build_parser

PAGE = Path(__file__).with_name("commands.md")


def page() -> str:
    """Each command's `--help`, under its name."""
    os.environ["COLUMNS"] = "90"
    commands = next(action for action in build_parser()._actions if action.dest == "command")
    parts = ["# Commands\n", "Exit status: 0 success, 1 bad input, 2 a bad option, 130 Ctrl-C.\n"]
    for name in COMMANDS:
        parts.append(f"## {name}\n\n```text\n{commands.choices[name].format_help()}```\n")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")

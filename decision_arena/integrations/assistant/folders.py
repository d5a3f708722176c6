"""The folders whose files an assistant may have read."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from decision_arena.errors import UsageError
from decision_arena.records.files import reading


class Folders:
    def __init__(self, allowed: Sequence[Path]) -> None:
        self.roots = [_real(folder) for folder in allowed or [Path.cwd()]]
        if not allowed and self.roots[0].parent == self.roots[0]:
            raise UsageError("assistant.at_root")  # where some hosts start their servers
        if missing := [root for root in self.roots if not os.path.isdir(root)]:  # noqa: PTH112 (long names)
            raise UsageError("assistant.no_folder", folder=missing[0])
        self._secrets = _real(Path(click.get_app_dir("decision-arena")))

    def admit(self, name: str) -> Path:
        """The path, if it and all that it holds is allowed. A relative one starts from the first folder."""
        if not name.strip() or "\0" in name:
            raise UsageError("assistant.no_path")
        # As the readers take it: `..` is applied before any link is followed.
        path = Path(os.path.abspath(self.roots[0] / os.path.expanduser(name)))  # noqa: PTH100, PTH111
        waiting, seen = [path], set[Path]()
        while waiting:
            real = _real(entry := waiting.pop())
            if not self._allows(real):
                raise UsageError("assistant.outside", path=entry, folders=", ".join(map(str, self.roots)))
            with reading(entry):
                if real not in seen and real.is_dir():
                    seen.add(real)
                    waiting += [each for each in entry.iterdir() if not each.name.startswith(".")]
        return path

    def _allows(self, real: Path) -> bool:
        """Hidden files and the user's settings are where keys are kept."""
        below = [real.relative_to(root).parts for root in self.roots if real.is_relative_to(root)]
        is_plain = any(not any(part.startswith(".") for part in parts) for parts in below)
        return is_plain and not real.is_relative_to(self._secrets)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 (`Path` raises on a loop or unknown user)

"""The record of one submission's marking, which outlives a worker that is killed."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

from .._settings import Features


@dataclass(frozen=True)
class Rules:
    convention: str | None = None
    features: Features | None = None
    timeout: float = 5
    """In seconds, for one call or one top-level statement."""

    @property
    def import_timeout(self) -> float:
        return 6 * self.timeout

    @property
    def worker_timeout(self) -> float:
        return 24 * self.timeout


class Mark(NamedTuple):
    verdict: str
    """One of the audit's, or "missing"."""
    cause: str = ""


@dataclass
class Journal:
    path: Path
    rules: Rules
    doing: str = ""
    """An operation, or the place of a top-level statement."""
    marks: dict[str, Mark] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    """Why, for the place of each statement that ended a worker."""

    @staticmethod
    def read(path: Path) -> "Journal":
        saved = json.loads(path.read_text(encoding="ascii"))
        marks = {op: Mark(*map(str, mark)) for op, mark in saved["marks"].items()}
        return Journal(path, Rules(**saved["rules"]), saved["doing"], marks, saved["skipped"])

    def begin(self, step: str) -> None:
        self.doing = step
        self.save()

    def save(self) -> None:
        draft = self.path.with_suffix(".draft")
        draft.write_text(json.dumps(asdict(self), default=str), encoding="ascii")
        draft.replace(self.path)

"""What an audit found."""

from dataclasses import dataclass, field
from typing import Literal

from ._request import Request

Verdict = Literal["pass", "inconclusive", "fragile", "wrong", "error"]


@dataclass(frozen=True, eq=False)
class Finding:
    """One thing that is amiss, on the smallest request found that shows it."""

    op: str
    verdict: Verdict
    cause_id: str
    """Such as "sequential-update"; empty if no known cause fits."""
    cause: str = field(repr=False)
    request: Request = field(repr=False)
    expected: list[float]
    """The cost, (dw, db), (w, b) or the predictions."""
    got: list[float]
    refusal: str | None = field(repr=False)
    """What the code raised, if it gave no answer."""
    also: list[str] = field(repr=False)
    """Other operations that fail for the same reason."""
    allowed: bool = field(repr=False)
    code: str = field(repr=False)
    """Python that makes the failing call."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text.rstrip("\n")


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """It is true if the code passed, or failed only in ways that `allow` names."""

    verdict: Verdict
    findings: list[Finding]
    operations: dict[str, Verdict]
    """The verdict on each operation that was tested."""
    convention: str | None
    precision: str | None
    seed: int
    probes: int
    passed: int
    not_tested: list[str]
    missing: list[str]
    """What stands in the way of a pass."""
    error: str | None
    exit_status: int
    """0, 1 or 2, as the command would give."""
    text: str
    json: str
    junit: str

    def __bool__(self) -> bool:
        return self.exit_status == 0

    def __repr__(self) -> str:
        return self.text.rstrip("\n")

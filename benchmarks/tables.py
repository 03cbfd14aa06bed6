"""Times and tables, as docs/performance.md writes them."""

from collections.abc import Iterable, Sequence


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def against(theirs: float, ours: float) -> str:
    ratio = theirs / ours
    return f"{duration(ours)}, **{ratio:.{0 if ratio >= 100 else 2}f}×**"


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |")
    print(flush=True)

"""Compares rounding bounds, and the time to find them, with Gappa's. See docs/rounding.md.

Each function is written once, and turned into both a C++ lambda and a Gappa script.
"""

import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tables import against, duration, print_table

ROOT = Path(__file__).resolve().parent.parent
ROWS = 100
REPEATS = 5
GAPPA_TYPES = {"float": "ieee_32", "double": "ieee_64"}
LINE = {"x": (0, 10), "y": (0, 100), "w": (-10, 10), "b": (-10, 10)}
PLANE = {"x0": (0, 10), "x1": (-3, 3), "y": (0, 100), "w0": (-10, 10), "w1": (0, 5), "b": (-9, 9)}


@dataclass
class Function:
    """`x0` is the first feature. In `sums`, x and y are those of a row, and e is `residual`."""

    name: str
    scalar: str
    ranges: dict[str, tuple[int, int]]
    outputs: list[str]
    residual: str = ""
    sums: dict[str, str] = field(default_factory=dict)


SLOPES = {"dw": "e * x", "db": "e"}
FUNCTIONS = [
    Function("gradient", "float", LINE, ["dw / m", "db / m"], "w * x + b - y", SLOPES),
    Function("gradient", "double", LINE, ["dw / m", "db / m"], "w * x + b - y", SLOPES),
    Function("cost", "float", LINE, ["sum / (2 * m)"], "w * x + b - y", {"sum": "e * e"}),
    Function("step", "float", LINE | {"alpha": (0, 1)},
             ["w - alpha * (dw / m)", "b - alpha * (db / m)"], "w * x + b - y", SLOPES),
    Function("gradient of 2 features", "float", PLANE, ["du / m", "dv / m", "db / m"],
             "w0 * x0 + w1 * x1 + b - y", {"du": "e * x0", "dv": "e * x1", "db": "e"}),
    Function("line", "float", {"x": (0, 4095), "w": (-1, 1), "b": (-50, 50)}, ["w * x + b"]),
    Function("cubic by Horner's rule", "float",
             {"x": (0, 5), "w0": (90, 110), "w1": (-3, 3), "w2": (-1, 1), "b": (-60, -40)},
             ["((w2 * x + w1) * x + w0) * x + b"]),
]


def cpp_source(function: Function) -> str:
    def code(text: str) -> str:
        text = re.sub(r"\b([xw])(\d)\b", r"\1[\2]", text)
        text = re.sub(r"\b([xy])\b", r"\1[i]", text) if function.sums else text
        return re.sub(r"\bm\b", "x.size()", text)

    ranges: dict[str, list[str]] = {}
    for name, (low, high) in function.ranges.items():
        ranges.setdefault(name.rstrip("0123456789"), []).append(f"{{{low}, {high}}}")
    members = [f".{name} = " + (each[0] if len(each) == 1 else f"{{{', '.join(each)}}}")
               for name, each in ranges.items()]
    loop = "".join(f"decltype(b) {name}{{}};\n" for name in function.sums)
    if function.sums:
        adds = "".join(f"{name} += {code(term)};" for name, term in function.sums.items())
        loop += ("for (std::size_t i = 0; i < x.size(); ++i) {"
                 f"const auto e = {code(function.residual)}; {adds} }}")
    return f"""#include <cstdio>
#include <lsqed/proof/rounding.hpp>
constexpr auto f = []({', '.join(f'auto {name}' for name in ranges)}) {{
  {loop}
  return std::array{{{', '.join(map(code, function.outputs))}}};
}};
constexpr lsqed::Domain domain{{.rows = {{{ROWS}, {ROWS}}}, {', '.join(members)}}};
constexpr auto bounds = lsqed::rounding_bounds<f, {function.scalar}, domain>;
int main() {{ for (const double bound : bounds) std::printf("%.17g\\n", bound); }}
"""


def gappa_script(function: Function) -> str:
    """The loop is unrolled. A name that starts with M is the exact twin of the one without."""
    lines = [f"@rnd = float<{GAPPA_TYPES[function.scalar]}, ne>;"]
    twins: set[str] = set()

    def define(name: str, text: str) -> None:
        exact = re.sub(r"\w+", lambda word: "M" * (word[0] in twins) + word[0], text)
        lines.extend([f"{name} rnd= {text};", f"M{name} = {exact};"])
        twins.add(name)

    def in_row(text: str, i: int) -> str:
        return re.sub(r"\b(x\d?|y|e)\b", rf"\1_{i}", text)

    rows = range(ROWS if function.sums else 0)
    inputs = {in_row(name, i) if rows else name: ends
              for name, ends in function.ranges.items() for i in rows or [0]}
    lines.extend(f"{name} = rnd({name}_real);" for name in inputs)
    for i in rows:
        define(f"e_{i}", in_row(function.residual, i))
        for name, term in function.sums.items():
            define(f"{name}_{i}", (f"{name}_{i - 1} + " if i else "") + in_row(term, i))
    for k, output in enumerate(function.outputs):
        output = output.replace("(2 * m)", str(2 * ROWS)).replace("/ m", f"/ {ROWS}")
        for name in function.sums:
            output = re.sub(rf"\b{name}\b", f"{name}_{ROWS - 1}", output)
        define(f"out{k}", output)
    given = " /\\ ".join(f"{name} in [{low}, {high}]" for name, (low, high) in inputs.items())
    goals = " /\\ ".join(f"|out{k} - Mout{k}| in ?" for k in range(len(function.outputs)))
    return "\n".join([*lines, f"{{ {given} -> {goals} }}", ""])


def timed(command: Sequence[object]) -> tuple[float, str]:
    """User CPU time, which other work on the machine disturbs least, and all that is printed."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    run = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                         check=False)
    if run.returncode != 0:
        sys.exit(f"{command}: {run.stderr}")
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before, run.stdout + run.stderr


def compare(function: Function, compilers: Sequence[str], folder: Path) -> list[str]:
    script, source, program = folder / "bound.g", folder / "bound.cpp", folder / "bound"
    script.write_text(gappa_script(function))
    source.write_text(cpp_source(function))
    their_time, answer = timed(["gappa", script])
    theirs = [float(re.findall(rf"\|out{k} - Mout{k}\| in \[0, \S+ \{{([^,]+),", answer)[0])
              for k in range(len(function.outputs))]
    times = [statistics.median(timed([name, "-std=c++20", "-I", ROOT / "include", source,
                                      "-o", program])[0] for _ in range(REPEATS))
             for name in compilers]
    ours = [float(line) for line in timed([program])[1].split()]
    ratio = max(our / their for our, their in zip(ours, theirs, strict=True))
    name = f"{function.name}, `{function.scalar}`" + (f", {ROWS} rows" if function.sums else "")
    return [name, f"{max(theirs):.4g}", f"{max(ours):.4g}", f"{ratio:.3f}", duration(their_time),
            *(against(their_time, time) for time in times)]


def main() -> None:
    compilers = [name for name in ("g++", "clang++-22") if shutil.which(name)]
    with tempfile.TemporaryDirectory() as folder:
        print_table(["function", "Gappa's bound", "lsqed's", "ratio", "Gappa's time", *compilers],
                    [compare(function, compilers, Path(folder)) for function in FUNCTIONS])


if __name__ == "__main__":
    main()

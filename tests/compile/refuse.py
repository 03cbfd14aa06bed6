"""Checks that a source compiles as it is, and that each of its faults stops the compiler.

A line `// refuses FAULT in N lines: PATTERN` compiles the source with -DFAULT=name and requires
a failure whose output has at most N lines (any number for `*`) and matches the pattern. Checking
the text tells the intended failure from a typo. Cases that stand directly above a static_assert
are compiled with that assertion alone, so that the others are not proved again for each.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

CASE = re.compile(r"^// refuses (\w+) in (\d+|\*) lines: (.*)$", re.MULTILINE)
ASSERTION = re.compile(r"^((?:// refuses .*\n)*)static_assert\((?s:.*?)\);$", re.MULTILINE)
# Reading these is half of a short compile, so it is done once.
STANDARD_HEADERS = ["array", "optional", "ostream", "span", "string", "tuple"]


def compile_with(command, *arguments):
    result = subprocess.run([*command, "-std=c++20", *arguments], capture_output=True, text=True,
                            env={**os.environ, "LC_ALL": "C"}, check=False, timeout=120)
    return result.returncode == 0, result.stderr


def precompiled_header(command, folder):
    header = folder / "standard.hpp"
    header.write_text("".join(f"#include <{name}>\n" for name in STANDARD_HEADERS))
    compiled, output = compile_with(command, "-x", "c++-header", header, "-o", f"{header}.gch")
    assert compiled, output
    return header


def narrowed(text, fault):
    """The source without the assertions that the fault is not aimed at."""
    def is_aimed_at(assertion):
        return f"// refuses {fault} in" in assertion[1]

    if not any(map(is_aimed_at, ASSERTION.finditer(text))):
        return text
    return ASSERTION.sub(
        lambda found: found[0] if is_aimed_at(found) else "\n" * found[0].count("\n"), text)


def failures_in(source, command, folder):
    text = source.read_text(encoding="utf-8")
    cases = CASE.findall(text)
    if len(cases) != len(re.findall(r"\brefuses \w+ in\b", text)):
        yield "a case is not on a line of its own; the formatter may have wrapped it"
    compiled, output = compile_with(command, "-fsyntax-only", source)
    if not compiled or not cases:
        yield f"the twin does not compile:\n{output}"

    flags = ["-fsyntax-only", "-include", precompiled_header(command, folder), "-I", source.parent]
    copy = folder / source.name
    for fault, most, pattern in cases:
        copy.write_text(narrowed(text, fault), encoding="utf-8")
        compiled, output = compile_with(command, *flags, f"-DFAULT={fault}", copy)
        lines = len(output.splitlines())
        print(f"{fault}: {lines} lines")
        if compiled or not re.search(pattern, output, re.DOTALL):
            yield f"{fault}: wanted a failure that matches {pattern}\n{output}"
        elif most != "*" and lines > int(most):
            yield f"{fault}: {lines} lines, over the limit of {most}\n{output}"


def main(source, *command):
    with tempfile.TemporaryDirectory() as folder:
        failures = list(failures_in(Path(source), command, Path(folder)))
    print(*failures, sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

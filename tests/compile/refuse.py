"""Checks that a source compiles as it is, and that each of its faults stops the compiler.

A line `// refuses FAULT in N lines: PATTERN` compiles the source with -DFAULT=name and requires
a failure whose output has at most N lines (any number for `*`) and matches the pattern. Checking
the text tells the intended failure from a typo.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

CASE = re.compile(r"^// refuses (\w+) in (\d+|\*) lines: (.*)$", re.MULTILINE)


def compile_with(command, source, fault):
    result = subprocess.run(
        [*command, "-std=c++20", "-fsyntax-only", f"-DFAULT={fault}", source],
        capture_output=True, text=True, env={**os.environ, "LC_ALL": "C"}, check=False,
        timeout=120)
    return result.returncode == 0, result.stderr


def main(source, *command):
    text = Path(source).read_text(encoding="utf-8")
    cases = CASE.findall(text)
    if len(cases) != len(re.findall(r"\brefuses \w+ in\b", text)):
        sys.exit("a case is not on a line of its own; the formatter may have wrapped it")
    compiled, output = compile_with(command, source, "none")
    failures = [] if compiled and cases else [f"the twin does not compile:\n{output}"]
    for fault, most, pattern in cases:
        compiled, output = compile_with(command, source, fault)
        lines = len(output.splitlines())
        print(f"{fault}: {lines} lines")
        if compiled or not re.search(pattern, output, re.DOTALL):
            failures.append(f"{fault}: wanted a failure that matches {pattern}\n{output}")
        elif most != "*" and lines > int(most):
            failures.append(f"{fault}: {lines} lines, over the limit of {most}\n{output}")
    print(*failures, sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

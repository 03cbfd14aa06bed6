"""Checks that a source compiles as it is, and that each of its faults stops the compiler.

A line `// refuses FAULT in N lines: PATTERN` compiles the source with -DFAULT=name and requires
a failure whose output has at most N lines (any number for `*`) and matches the pattern. Checking
the text tells the intended failure from a typo. Cases that stand directly above a static_assert
are compiled with that assertion alone, so that the others are not proved again for each.
A FAULT that starts with a dash is a compiler's flag, and is passed as one.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

CASE = re.compile(r"^// refuses ([\w-]+) in (\d+|\*) lines: (.*)$", re.MULTILINE)
ASSERTION = re.compile(r"^((?:// refuses .*\n)*)static_assert\((?s:.*?)\);$", re.MULTILINE)
# Where a user's build has one line for the source's #include, clang has two for the prelude.
ROUTE_TO_PRELUDE = re.compile(r"In file included from .*:1:\n(?=.*prelude)")


def compile_with(command, *arguments):
    result = subprocess.run([*command, "-fsyntax-only", *arguments], capture_output=True, text=True,
                            env={**os.environ, "LC_ALL": "C"}, check=False, timeout=120)
    return result.returncode == 0, result.stderr


def narrowed(text, fault):
    """The source without the assertions that the fault is not aimed at."""
    def is_aimed_at(assertion):
        return f"// refuses {fault} in" in assertion[1]

    if not any(map(is_aimed_at, ASSERTION.finditer(text))):
        return text
    return ASSERTION.sub(
        lambda found: found[0] if is_aimed_at(found) else "\n" * found[0].count("\n"), text)


def failures_in(source, prelude, command, folder):
    text = source.read_text(encoding="utf-8")
    cases = CASE.findall(text)
    if len(cases) != len(re.findall(r"\brefuses [\w-]+ in\b", text)):
        yield "a case is not on a line of its own; the formatter may have wrapped it"
    compiled, output = compile_with(command, "-include", prelude, source)
    if not compiled or not cases:
        yield f"the twin does not compile:\n{output}"

    copy = folder / source.name
    for fault, most, pattern in cases:
        copy.write_text(narrowed(text, fault), encoding="utf-8")
        # The prelude was compiled without such a flag.
        flags = [fault] if fault.startswith("-") else ["-include", prelude, f"-DFAULT={fault}"]
        compiled, output = compile_with(command, *flags, "-I", source.parent, copy)
        lines = len(ROUTE_TO_PRELUDE.sub("", output).splitlines())
        print(f"{fault}: {lines} lines")
        if compiled or not re.search(pattern, output, re.DOTALL):
            yield f"{fault}: wanted a failure that matches {pattern}\n{output}"
        elif most != "*" and lines > int(most):
            yield f"{fault}: {lines} lines, over the limit of {most}\n{output}"


def main(source, prelude, *command):
    with tempfile.TemporaryDirectory() as folder:
        failures = list(failures_in(Path(source), prelude, command, Path(folder)))
    print(*failures, sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

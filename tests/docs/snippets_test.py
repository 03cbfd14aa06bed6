"""Checks the manual against the sources and the command.

Every block of C++, Meson, CMake, Python, JavaScript or console text carries a marker:
  <!-- source: FILE -->  its lines stand together in that file, indentation aside
  <!-- run -->           its `$ ` lines are run, and the rest is their output; `...` skips text
  <!-- save: FILE -->    it becomes that file, for the commands below it

The tutorial needs an installed lsqed, so tests/packaging runs it.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(r"(?:<!-- (run|(?:source|save): \S+) -->\n)?^```(\w*)\n(.*?)^```$", re.S | re.M)
MUST_BE_CHECKED = {"cpp", "meson", "cmake", "python", "js", "console"}


def stripped(text):
    return "".join(f"{line.strip()}\n" for line in text.splitlines())


def anchors(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_run(block, folder, environment):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        output = subprocess.run(
            command, shell=True, cwd=folder, env=environment, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False).stdout
        pattern = ".*".join(map(re.escape, stripped(expected).split("...\n")))
        if not re.fullmatch(pattern, stripped(output), re.S):
            yield f"`{command}` printed:\n{output}"


def check_page(page, root, folder, environment):
    text = page.read_text(encoding="utf-8")
    for marker, language, block in BLOCK.findall(text):
        if marker == "run":
            yield from check_run(block, folder, environment)
        elif marker.startswith("save: "):
            Path(folder, marker.removeprefix("save: ")).write_text(block, encoding="utf-8")
        elif marker:
            source = root / marker.removeprefix("source: ")
            if stripped(block) not in stripped(source.read_text(encoding="utf-8")):
                yield f"not in {source.name}:\n{block}"
        elif language in MUST_BE_CHECKED:
            yield f"no marker on:\n{block}"
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", text))
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        if not target.exists() or (heading and heading not in anchors(target)):
            yield f"broken link: {path} {heading}"


def main(root, command):
    environment = {**os.environ, "PATH": f"{command.parent}:{os.environ['PATH']}"}
    pages = [page for page in root.glob("docs/*.md") if page.name != "tutorial.md"]
    with tempfile.TemporaryDirectory() as folder:
        # Commands see the project's files, and what they write stays out of it.
        for name in ["examples", "include", "tests"]:
            Path(folder, name).symlink_to(root / name)
        failures = [f"{page.name}: {failure}"
                    for page in [root / "README.md", *sorted(pages)]
                    for failure in check_page(page, root, folder, environment)]
    print(*failures, sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*(Path(argument).resolve() for argument in sys.argv[1:])))

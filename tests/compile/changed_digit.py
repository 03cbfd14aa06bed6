"""A published file with one digit changed must stop the build, and by a proof about its numbers."""

import subprocess
import sys
import tempfile
from pathlib import Path

NORRIS = """#include "Norris.dat.hpp"
#include "reference/nist_file.hpp"
static_assert(lsqed::proofs::estimates_are_certified<lsqed::embedded::Norris_dat>(),
              "uncertified");
"""
MARKS = '#include "reference/student_marks_rows.cpp"\n'

# The file, its proof, a change, and what the compiler must then mention.
CASES = [
    ("Norris.dat", NORRIS, b"", b"", None),
    ("Norris.dat", NORRIS, b"338.8", b"338.9", "uncertified"),
    ("Norris.dat", NORRIS, b"1.00211681802045", b"1.00211681802046", "uncertified"),
    ("Student_Marks.csv", MARKS, b"4.508", b"4.509", "== student_marks"),
    ("Student_Marks.csv", MARKS, b"3,4.508", b"4,4.508", "a digit differs"),
]


def main(root, data, prelude, *compiler):
    if not data:
        return 77
    for name, source, old, new, message in CASES:
        with tempfile.TemporaryDirectory() as folder:
            text = Path(data, name).read_bytes()
            assert old in text
            Path(folder, name).write_bytes(text.replace(old, new, 1))
            subprocess.run([sys.executable, Path(root, "scripts/lsqed-embed"), name, f"{name}.hpp"],
                           cwd=folder, check=True)
            result = subprocess.run(
                [*compiler, "-fsyntax-only", "-include", prelude, "-I", folder,
                 "-I", Path(root, "proofs"), "-x", "c++", "-"],
                input=source, text=True, capture_output=True, check=False)
        if (result.returncode == 0) != (message is None) or (message or "") not in result.stderr:
            print(f"{name} with {new}:\n{result.stderr}")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

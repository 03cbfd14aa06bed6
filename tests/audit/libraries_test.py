"""The real libraries get the verdicts that docs/audit.md gives them.

A Python library's row is checked where the version that it names is installed: for this Python, or
for the one that LSQED_PEER_PYTHON names. Otherwise the row is skipped.
"""

import functools
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LSQED, LIBRARIES = sys.argv[1:3]
PYTHONS = [python for python in (sys.executable, os.getenv("LSQED_PEER_PYTHON")) if python]
PACKAGES = {
    "NumPy": "numpy",
    "scikit-learn": "scikit-learn",
    "statsmodels": "statsmodels",
    "PyTorch": "torch",
}
CAUSES = {"a rank cut-off": "rank cut-off", "the raw sums": "raw sums"}


def documented_rows():
    section = (ROOT / "docs/audit.md").read_text().split("## Real libraries")[1].split("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("| `")]
    return [[cell.replace("`", "").strip() for cell in line.split("|")[1:-1]] for line in lines]


@functools.cache
def installed(python):
    script = "import importlib.metadata as m\nfor d in m.distributions(): print(d.name, d.version)"
    listing = subprocess.check_output([python, "-c", script], text=True)
    return {line.split("+")[0] for line in listing.splitlines()}  # "+cpu" names a build.


class Libraries(unittest.TestCase):
    def command(self, name, call, settings):
        library, version = re.match(r"(\S+) ([\d.]+),", call).groups()
        if library not in PACKAGES:
            self.assertEqual(settings, "weights" if name.endswith("-weighted") else "")
            return [LIBRARIES, name]
        having = [p for p in PYTHONS if f"{PACKAGES[library]} {version}" in installed(p)]
        if not having:
            self.skipTest(f"set LSQED_PEER_PYTHON to a Python that has {library} {version}")
        options = ["--with", settings] if settings else []
        adapter = [having[0], ROOT / "examples/audit/libraries.py", name]
        return [LSQED, "audit", "--timeout", "60", *options, "--", *adapter]

    def test_documented_verdicts(self):
        rows = documented_rows()
        self.assertEqual(len(rows), 20)
        one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        for name, call, settings, verdict, remark in rows:
            with self.subTest(f"{call} {settings}".strip()):
                command = self.command(name, call, settings)
                run = subprocess.run(command, capture_output=True, text=True, env=one_thread)
                report = run.stdout + run.stderr
                self.assertRegex(run.stdout, rf"(?m)^{verdict}: passed .*\n\Z", report)
                self.assertEqual(run.returncode, 0 if verdict == "pass" else 1, report)
                for cause, words in CAUSES.items():
                    self.assertEqual("cause: " + cause in report, words in remark, report)


unittest.main(argv=sys.argv[:1], verbosity=2)

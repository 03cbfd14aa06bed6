"""What the tests of users' builds share."""

import os
import subprocess
from pathlib import Path

SOURCE = Path(os.environ["LSQED_SOURCE"])
EXAMPLES = SOURCE / "examples"


def run(*command, cwd=None, fails=False, **variables):
    result = subprocess.run(command, cwd=cwd, env={**os.environ, **variables}, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if (result.returncode != 0) != fails:
        raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout}")
    return result.stdout


def replace(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))

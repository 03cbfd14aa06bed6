"""Installs the package with pip from a git URL, as a user would, and runs its tests there."""

import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from building import SOURCE, run


class Install(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.clone = self.folder / "clone"
        shutil.copytree(SOURCE, self.clone, ignore=lambda folder, names: [
            name for name in names
            if Path(folder) == SOURCE and name.startswith((".", "build")) or name == "__pycache__"])
        run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv",
            cwd=self.folder)
        self.python = self.folder / "venv/bin/python"

    def pip_install(self, *arguments, **keywords):
        return run(self.python, "-m", "pip", "install", "--verbose", "--no-build-isolation",
                   "--no-index", *arguments, cwd=self.folder, **keywords)

    def as_deep_as(self, folder):
        """With a base_dir, ccache also minds how far the checkout is from the root."""
        levels = len(folder.parts) - len(self.folder.parts)
        path = self.folder.parent if levels < 0 else self.folder.joinpath(*["level"] * levels)
        path.mkdir(parents=True, exist_ok=True)
        return path

    def test_from_a_git_url(self):
        # With the main build's flags, and a build folder as deep, ccache compiles nothing twice.
        # They go in the file because pip 23.0 keeps only the last of several `setup-args`.
        flags = '"-Doptimization={LSQED_OPTIMIZATION}", "-Dwerror={LSQED_WERROR}"'
        project = self.clone / "pyproject.toml"
        project.write_text(
            project.read_text().replace('"-Doptimization=3"', flags.format_map(os.environ)))
        run("git", "init", "--quiet", cwd=self.clone)
        run("git", "add", "--all", cwd=self.clone)
        run("git", "-c", "user.name=test", "-c", "user.email=test", "commit", "--message", "Copy",
            cwd=self.clone)
        log = self.pip_install(f"git+{self.clone.as_uri()}", "--config-settings=builddir=build",
                               TMPDIR=str(self.as_deep_as(SOURCE.parent)))
        self.assertRegex(log, "Compiling .* python/")
        self.assertNotRegex(log, "Compiling .* (proofs|tests|examples|src/cli|src/testing)/")
        package, = self.folder.glob("venv/lib/*/site-packages/lsqed")
        sources = self.clone / "python/lsqed"
        for path in sources.rglob("*.*"):
            self.assertTrue((package / path.relative_to(sources)).exists(), f"{path} is left out")

        for name in ["tests/python", "docs"]:
            shutil.copytree(self.clone / name, self.folder / name)
        shutil.rmtree(self.clone)
        print(run(self.python, "-m", "pytest", "--quiet", "tests/python", cwd=self.folder))

    def test_a_missing_library_is_named(self):
        (self.folder / "pkgconfig").mkdir()
        for name in ["gmp", "gmpxx", "eigen3", "fmt", "jsoncpp"]:
            (self.folder / f"pkgconfig/{name}.pc").write_text(
                f"Name: {name}\nDescription: a stand-in\nVersion: 99\n")
        log = self.pip_install(self.clone, fails=True, PKG_CONFIG_PATH="", CMAKE="false",
                               PKG_CONFIG_LIBDIR=str(self.folder / "pkgconfig"))
        self.assertIn("which were not found: Highway.", log)
        self.assertIn("libhwy-dev", log)


if __name__ == "__main__":
    unittest.main()

"""Builds the examples as a user would: outside the checkout, installed or through a wrap."""

import os
import shlex
import shutil
import tempfile
import unittest
from pathlib import Path

from building import EXAMPLES, SOURCE, replace, run
from snippets_test import check_page


def library_folder(prefix):
    return prefix / os.environ["LSQED_LIBDIR"]


def pkg_config_path(prefix):
    return f"{library_folder(prefix) / 'pkgconfig'}:{os.getenv('PKG_CONFIG_PATH', '')}"


class Consumers(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.project = self.folder / "project"

    def install(self):
        stage = self.folder / "stage"
        run("meson", "install", "--no-rebuild", "-C", os.environ["LSQED_BUILD"], "--destdir", stage)
        shutil.copytree(Path(__file__).parent / "consumer", self.project)
        for name in ["prove_gradient.cpp", "runtime.cpp", "descent_properties.cpp",
                     "audit/in_a_test.cpp", "firmware/main.cpp", "firmware/proofs.cpp",
                     "firmware/thermometer.hpp", "firmware/calibration.hpp",
                     "firmware/calibration.csv"]:
            shutil.copy(EXAMPLES / name, self.project)
        return stage / os.environ["LSQED_PREFIX"].lstrip("/")

    def test_installed_with_meson(self):
        prefix = self.install()
        self.assertIn("lsqed", run(prefix / "bin/lsqed", "--version"))
        run("meson", "setup", "build", cwd=self.project, PKG_CONFIG_PATH=pkg_config_path(prefix))
        run("meson", "test", "-C", "build", "--print-errorlogs", cwd=self.project)

    def test_an_audit_as_a_step_of_the_build(self):
        prefix = self.install()
        trainer = shutil.copytree(EXAMPLES / "trainer", self.folder / "trainer")
        run("meson", "setup", "build", cwd=trainer, PKG_CONFIG_PATH=pkg_config_path(prefix))
        build = ["meson", "compile", "-C", "build"]
        run(*build, cwd=trainer)
        self.assertIn("on cost, gradient", (trainer / "build/audit.txt").read_text())

        replace(trainer / "cost.c", "size_t i = 0", "size_t i = 1")
        for _ in range(2):  # The report of the earlier pass must not satisfy a second try.
            self.assertIn("wrong  cost", run(*build, cwd=trainer, fails=True))
        replace(trainer / "cost.c", "size_t i = 1", "size_t i = 0")

        replace(trainer / "checks.cpp", "  return std::pair{",
                "  if (!std::is_constant_evaluated()) db = -db;\n  return std::pair{")
        self.assertIn("wrong  gradient", run(*build, cwd=trainer, fails=True))

    def test_installed_with_plain_pkg_config(self):
        prefix = self.install()

        def pkg_config(*words):
            return shlex.split(run("pkg-config", *words, PKG_CONFIG_PATH=pkg_config_path(prefix)))

        for source, packages in [("runtime.cpp", ["lsqed-runtime"]),
                                 ("in_a_test.cpp", ["lsqed-testing", "gtest_main"])]:
            with self.subTest(source):
                self.assertNotIn("eigen3", pkg_config("--print-requires",
                                                      "--print-requires-private", packages[0]))
                run(*shlex.split(os.environ["CXX"]), "-std=c++20", source, "-o", "program",
                    *pkg_config("--cflags", "--libs", *packages), cwd=self.project)
                run(self.project / "program", LD_LIBRARY_PATH=str(library_folder(prefix)))

    def test_the_tutorial(self):
        prefix = self.install()
        compiler = prefix / "bin/c++"  # Stands for the compiler that built the libraries.
        path = os.environ["PATH"]
        compiler.write_text(f'#!/bin/sh\nPATH={shlex.quote(path)}\nexec $CXX "$@"\n')
        compiler.chmod(0o755)
        environment = {**os.environ, "PATH": f"{prefix / 'bin'}:{path}",
                       "PKG_CONFIG_PATH": pkg_config_path(prefix),
                       "LD_LIBRARY_PATH": str(library_folder(prefix))}
        empty = self.folder / "tutorial"
        empty.mkdir()
        failures = list(check_page(SOURCE / "docs/tutorial.md", SOURCE, empty, environment))
        if failures:
            self.fail("\n".join(failures))

    def test_installed_with_cmake(self):
        prefix = self.install()
        run("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}",
            cwd=self.project)
        run("ninja", "-C", "build", cwd=self.project)
        run("ctest", "--test-dir", "build", "--output-on-failure", cwd=self.project)

    def test_through_a_wrap(self):
        origin = self.folder / "origin"
        shutil.copytree(SOURCE, origin, ignore=lambda folder, names: [
            name for name in names
            if name == ".git" or (Path(folder, name) / "meson-private").exists()
            or Path(folder, name) == EXAMPLES / "firmware/subprojects/lsqed"])
        run("git", "init", "-q", cwd=origin)
        run("git", "add", ".", cwd=origin)
        run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid",
            "-c", "commit.gpgsign=false", "commit", "-qm", "Snapshot", cwd=origin)
        shutil.copytree(origin / "examples/firmware", self.project)
        replace(self.project / "subprojects/lsqed.wrap", "../../..", origin.as_uri())

        # With no way to find another library, Boost's headers must be enough.
        run("meson", "setup", "build", "--force-fallback-for=lsqed", cwd=self.project,
            PKG_CONFIG="false", CMAKE="false")
        run("ninja", "-C", "build", cwd=self.project)
        self.assertIn("rising by", run(self.project / "build/thermometer"))
        self.assertEqual(list((self.project / "build/subprojects").rglob("*.o")), [])

        replace(self.project / "thermometer.hpp", "w[1] * x + w[0]", "w[0] * x + w[1]")
        self.assertIn("NotThePolynomial", run("ninja", "-C", "build", cwd=self.project, fails=True))


if __name__ == "__main__":
    unittest.main()

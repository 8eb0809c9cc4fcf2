"""`make` on a computer whose Python is not ready for it, with a project that has nothing to download."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.wire.process import CHECKOUT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs make and a shell")

# Each is the `sitecustomize` that makes this Python pass for another.
OLD = "import sys; sys.version_info = (3, 9, 6)"
DEBIANS = "import sys; sys.modules['ensurepip'] = None"


@pytest.fixture
def clone(tmp_path):
    shutil.copy(CHECKOUT / "Makefile", tmp_path)
    for name in ("pyproject.toml", "requirements.lock"):
        (tmp_path / name).touch()
    return tmp_path


def make(clone, disguise=""):
    """All that it printed. Installing is left to test_install.py, so pip is told only to show its help."""
    (clone / "sitecustomize.py").write_text(disguise)
    env = {"PATH": os.environ["PATH"], "PYTHONPATH": str(clone), "PYTHONDONTWRITEBYTECODE": "1"}
    command = ["make", ".venv/.runnable", f"PYTHON={Path(sys.executable).resolve()}", 'EXTRAS=" --help "']
    done = subprocess.run(command, cwd=clone, env=env, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize(("disguise", "cause"), [(OLD, "3.11 or later"), (DEBIANS, "python3-venv")])
def test_the_cause_is_named_and_nothing_is_left_half_made(clone, disguise, cause):
    status, said = make(clone, disguise)
    assert status and cause in said and not (clone / ".venv").exists()


def test_an_environment_that_was_left_with_no_pip_is_mended_once_it_can_be_and_keeps_its_files(clone):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", clone / ".venv"], check=True)
    (kept := clone / ".venv/a-plug-in").touch()
    status, said = make(clone, DEBIANS)
    assert status and "python3-venv" in said
    assert make(clone)[0] == 0 and kept.exists()


def test_an_environment_of_an_old_python_is_replaced(clone):
    (old := clone / ".venv/bin/python").parent.mkdir(parents=True)
    old.write_text("#!/bin/sh\nexit 1\n")
    old.chmod(0o755)
    status, said = make(clone)
    assert status == 0, said

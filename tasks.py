"""Set up a virtual environment in .venv, and run a task in it: python3 tasks.py documents|test|lint [ARGUMENT...]"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")

# For each task, what it needs installed and the commands that it runs. Further arguments go to the last command.
TASKS = {
    "documents": (".", [["infoproof", "build", "-o", "build"]]),
    "test": (".[test]", [["pytest", "-n", "auto", "--dist", "loadgroup"]]),
    "lint": (".[lint,test]", [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]),
}


def run(program, *arguments):
    if status := subprocess.run([PROGRAMS / program, *arguments], cwd=ROOT, check=False).returncode:
        sys.exit(status)


def install(requirement):
    """Install once for each state of pyproject.toml."""
    state = hashlib.sha256(requirement.encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = ENVIRONMENT / f"installed-{state[:16]}"
    if not stamp.exists():
        if not PROGRAMS.exists():
            venv.create(ENVIRONMENT, with_pip=True)
        print(f"Installing {requirement} into {ENVIRONMENT.name} ...", flush=True)
        run("python", "-m", "pip", "install", "--quiet", "--editable", requirement)
        stamp.touch()


def main(task=None, *arguments):
    if task not in TASKS:
        sys.exit(__doc__)
    requirement, (*earlier, last) = TASKS[task]
    install(requirement)
    for command in (*earlier, [*last, *arguments]):
        run(*command)


if __name__ == "__main__":
    main(*sys.argv[1:])

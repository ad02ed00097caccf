"""Set up `.venv`, then run teenlens in it. Needs nothing but Python.

python3 run.py              serve the dashboard
python3 run.py test [ARG]   run the tests; further arguments go to pytest
python3 run.py lint         run ruff, mypy and import-linter
python3 run.py COMMAND      any teenlens command, such as `neighbors teenager`
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def install(group: str) -> None:
    """Install the requirements and one group of tools, unless that very list is installed."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    tools = project["dependency-groups"].get(group, [])
    requirements = ROOT / "requirements.txt"
    wanted = hashlib.sha256(requirements.read_bytes() + " ".join(tools).encode()).hexdigest()
    stamp = VENV / f"installed-{group}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing what is missing into {VENV} (minutes, the first time).", file=sys.stderr)
    steps = [[PYTHON, "-m", "pip", "install", "-r", str(requirements), *tools]]
    steps.append([PYTHON, "-m", "compileall", "-q", str(ROOT / "core"), str(ROOT / "pages")])
    if not any(SCRIPTS.glob("pip*")):
        steps.insert(0, [sys.executable, "-m", "venv", str(VENV)])
    for step in steps:
        if subprocess.call(step, stdout=sys.stderr):
            sys.exit("Set-up failed, for the reason above. Mend that and run this again.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python runs)
        sys.exit(f"teenlens needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    task = arguments[0] if arguments[:1] in (["test"], ["lint"]) else "run"
    install(task)
    if task == "lint":
        return max(
            subprocess.call([str(SCRIPTS / tool), *rest], cwd=ROOT) for tool, *rest in LINTERS
        )
    if task == "test":
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    # The working folder stays the user's, so that relative paths mean what they seem to.
    paths = filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)
    command = [PYTHON, "-P", "-m", "core", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""Set up `.venv`, then run teenlens in it. Needs nothing but Python, 3.8 or newer.

python3 run.py              serve the dashboard
python3 run.py test [ARG]   run the tests, or with --quick the quick ones; ARG goes to pytest
python3 run.py lint         run ruff, mypy and import-linter
python3 run.py COMMAND      any teenlens command, such as `neighbors teenager`
"""

from __future__ import annotations

import hashlib
import os
import platform
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN, EXE = ("Scripts", ".exe") if os.name == "nt" else ("bin", "")
PYTHON = VENV / BIN / f"python{EXE}"
# There from the start of a first set-up until it has succeeded.
UNFINISHED = VENV / "unfinished"
REQUIREMENTS = ROOT / "requirements.txt"
# Those for which every requirement has a wheel; gensim has none for 3.14. The tested one is first.
PYTHONS = ("3.11", "3.12", "3.13")
NVIDIA_DRIVER = Path("/proc/driver/nvidia")
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
# The whole suite is shared out among the cores, a file at a time. Each takes up to 4 GB.
SHARED = ("--numprocesses", "auto", "--maxprocesses", "4", "--dist", "loadfile")
SYSTEMS = "Linux with glibc 2.28 or newer, macOS 13 or newer, and 64-bit Windows"
_DESCRIBE = (
    "import platform as p, sys, sysconfig as c; print(p.python_implementation(), "
    "c.get_python_version() + ('t' if c.get_config_var('Py_GIL_DISABLED') else ''), "
    "c.get_platform() if sys.platform == 'win32' else p.machine())"
)
_LIST_GROUP = (
    "import sys, tomllib; project = tomllib.load(open(sys.argv[1], 'rb')); "
    "print(*project['dependency-groups'].get(sys.argv[2], []), sep='\\n')"
)


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    return subprocess.call(list(map(str, command)), stdout=sys.stderr) == 0


def output_of(*command: str | Path) -> str:
    """Empty if it fails."""
    try:
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return done.stdout


def needed_build() -> tuple[str, str] | None:
    """Where a computer runs two kinds of Python, the one that has wheels: as it and uv name it."""
    if platform.system() == "Windows":  # on ARM too, where it is emulated
        return "win-amd64", "windows-x86_64-none"
    if platform.system() == "Darwin" and "ARM64" in platform.version():  # under Rosetta too
        return "arm64", "macos-aarch64-none"
    return None


def fits(*python: str | Path) -> bool:
    kind, version, build = (output_of(*python, "-c", _DESCRIBE).split() or ["", "", ""])[-3:]
    needed = needed_build()
    return kind == "CPython" and version in PYTHONS and (not needed or build == needed[0])


def uv() -> str | None:
    """The user's own, or else one that pip installs into the cache."""
    folder = ROOT / "cache/uv"
    own = folder / BIN / f"uv{EXE}"
    if found := shutil.which("uv") or shutil.which(str(own)):
        return found
    made = succeeds(sys.executable, "-m", "venv", "--clear", folder)
    pip = (folder / BIN / "python", "-m", "pip", "install", "--quiet", "--only-binary", ":all:")
    return str(own) if made and succeeds(*pip, "uv") else None


def make_venv() -> None:
    """Anew, from a Python that fits: this one, another on this computer, or one that uv fetches."""
    pythons = [[getattr(sys, "_base_executable", sys.executable)]]
    for version in PYTHONS:
        pythons += [[f"python{version}"], ["py", f"-{version}"]]
    for python in pythons:
        if fits(*python) and succeeds(*python, "-m", "venv", "--clear", VENV):
            return
    tell(f"No Python here fits, so uv will fetch Python {PYTHONS[0]}.")
    build = needed_build()
    wanted = f"cpython-{PYTHONS[0]}-{build[1]}" if build else f"cpython-{PYTHONS[0]}"
    options = ("--clear", "--no-project", "--managed-python", "--python", wanted)
    if not ((program := uv()) and succeeds(program, "venv", *options, VENV)):
        sys.exit(
            f"teenlens needs Python {PYTHONS[0]} to {PYTHONS[-1]}, and could neither find nor "
            f"fetch one. {how_to_get_python()} Then run this again."
        )


def how_to_get_python() -> str:
    newest = PYTHONS[-1]
    if platform.system() == "Windows":
        return f"Install Python {newest} with python.org's Windows installer (64-bit), on ARM too."
    if platform.system() == "Darwin":
        return f"Install Python {newest} from python.org, or run `brew install python@{newest}`."
    return (
        f"Install your system's python{newest} and, on Debian or Ubuntu, python{newest}-venv; "
        "or install uv, which fetches Python."
    )


def install_torch_for_the_processor() -> None:
    """Linux's usual torch brings 3 GB of CUDA, which is of use only with an NVIDIA card."""
    has_card = shutil.which("nvidia-smi") or NVIDIA_DRIVER.exists()
    installed = [each.name for each in VENV.glob("lib/*/site-packages/torch-*.dist-info")]
    if platform.system() != "Linux" or has_card or any("+cpu" not in name for name in installed):
        return
    (pinned,) = re.findall(r"^torch==[\d.]+", REQUIREMENTS.read_text(encoding="utf-8"), re.M)
    tell("There is no NVIDIA card here, so torch comes without CUDA.")
    # From wherever pip is set to look, and else from torch's own index.
    if output_of(PYTHON, "-m", "pip", "install", "--no-deps", f"{pinned}+cpu"):
        return
    options = ("--python", PYTHON, "--no-deps", "--torch-backend", "cpu")
    if not ((program := uv()) and succeeds(program, "pip", "install", *options, pinned)):
        tell("That build cannot be had from here. The usual one follows, with 3 GB of CUDA.")


def set_up(group: str) -> None:
    if UNFINISHED.exists() or not fits(PYTHON):
        make_venv()
    # One that has worked is kept if an update fails, as it does with no network.
    if not any(VENV.glob("installed-*")):
        UNFINISHED.touch()
    tools = output_of(PYTHON, "-c", _LIST_GROUP, ROOT / "pyproject.toml", group).split("\n")
    has_pip = any((VENV / BIN).glob("pip*")) or succeeds(PYTHON, "-m", "ensurepip")
    if has_pip:
        install_torch_for_the_processor()
    wanted = ("-r", str(REQUIREMENTS), *filter(None, tools))
    if not (has_pip and succeeds(PYTHON, "-m", "pip", "install", *wanted)):
        sys.exit(
            "Set-up failed, for the reason above. Mend that and run this again. It needs the "
            f"network and 3 GB of disk, and its libraries exist for {SYSTEMS}."
        )
    succeeds(PYTHON, "-m", "compileall", "-q", ROOT / "core", ROOT / "pages")
    UNFINISHED.unlink(missing_ok=True)


def install(group: str) -> None:
    """Install the requirements and one group of tools, unless that very list is installed."""
    lists = [REQUIREMENTS] if group == "run" else [REQUIREMENTS, ROOT / "pyproject.toml"]
    wanted = hashlib.sha256(b"".join(each.read_bytes() for each in lists)).hexdigest()
    stamp = VENV / f"installed-{group}"

    def is_done() -> bool:
        return PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted

    if is_done():
        return
    tell(f"Installing what is missing into {VENV} (minutes, the first time).")
    (ROOT / "cache").mkdir(exist_ok=True)
    # A second run waits here, or it would take this one's .venv for a failed one. SQLite has the
    # standard library's only lock that works on every system.
    with closing(sqlite3.connect(ROOT / "cache/set-up.lock", timeout=24 * 3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not is_done():
            set_up(group)
            stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    task = arguments[0] if arguments[:1] in (["test"], ["lint"]) else "run"
    install(task)
    if task == "lint":
        return max(
            subprocess.call([str(VENV / BIN / tool), *rest], cwd=ROOT) for tool, *rest in LINTERS
        )
    if task == "test":
        shared = SHARED if arguments[1:] in ([], ["--quick"]) else ()
        return subprocess.call([str(PYTHON), "-m", "pytest", *shared, *arguments[1:]], cwd=ROOT)
    # The working folder stays the user's, so that relative paths mean what they seem to.
    paths = filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)
    command = [str(PYTHON), "-P", "-m", "core", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

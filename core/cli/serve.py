"""Start the dashboard: Streamlit, as a fresh process, with its settings in the environment."""

import json
import os
import socket
import subprocess
import sys
from argparse import ArgumentParser, Namespace

from ..api.inventory import default_embedding
from ..api.live import LOOPBACK
from ..errors import InputError, UnavailableError, require_between
from ..paths import ROOT
from ..study import load_study
from .output import ProgressLine

_FIRST_PORT = 8501


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help=f"default: the first free one from {_FIRST_PORT}")
    parser.add_argument("--host", default=LOOPBACK[0], help="default: this computer only")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def _free_port(host: str, wanted: int | None) -> int:
    if wanted is not None:
        require_between("The port", wanted, 1, 65_535)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in [wanted] if wanted else range(_FIRST_PORT, _FIRST_PORT + 100):
        try:
            socket.create_server((host, port), family=family).close()
        except OSError as error:
            cause = error.strerror
        else:
            return port
    raise InputError(
        f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
    )


def _prepare_for_visitors() -> None:
    """Visitors may not start a download, so the first use happens here."""
    try:
        with ProgressLine() as progress:
            for language in load_study().languages:
                default_embedding(language, progress)
    except UnavailableError as error:
        print(f"Note: {error}", file=sys.stderr)


def serve(options: Namespace) -> int:
    port = _free_port(options.host, options.port)
    settings = {
        "STREAMLIT_SERVER_ADDRESS": options.host,
        "STREAMLIT_SERVER_PORT": str(port),
        "STREAMLIT_SERVER_HEADLESS": json.dumps(options.no_browser),
        "STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE": "true",
    }
    if options.host not in LOOPBACK:
        settings["STREAMLIT_SERVER_ALLOWED_HOSTS"] = "*"
        _prepare_for_visitors()
    shown = {"0.0.0.0": "localhost", "::": "localhost"}.get(options.host, options.host)
    address = f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"
    print(f"teenlens is starting at {address} (Ctrl+C stops it).", file=sys.stderr, flush=True)
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(ROOT / "app.py")]
    if os.name == "posix":
        os.execve(sys.executable, command, os.environ | settings)
    return subprocess.call(command, env=os.environ | settings)

"""Start the dashboard: Streamlit, as a fresh process, with its settings in the environment."""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace

from ..base import (
    CLASSROOM_VARIABLE,
    PROXY_VARIABLE,
    ROOT,
    SERVER_VARIABLE,
    Context,
    UnavailableError,
)
from ..runtime import FIRST_PORT, LOOPBACK, free_port, own_addresses, page_address
from .output import ProgressLine


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help=f"default: the first free one from {FIRST_PORT}")
    parser.add_argument("--host", default=LOOPBACK[0], help="default: this computer only")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--classroom", action="store_true", help="hide more, and let no pupil show it"
    )
    parser.add_argument("--published", metavar="DIR", help="a copy of the authors' results")
    parser.add_argument("--server", metavar="URL", help="an OpenAI-style server to write the texts")
    parser.add_argument(
        "--proxy-host", metavar="NAME", help="the name that a proxy serves it under"
    )


def prepare_for_visitors() -> None:
    """Visitors may not start a download, so the first use happens here."""
    from ..embeddings import default_embedding
    from ..study import load_study

    try:
        with ProgressLine() as progress:
            for language in load_study().languages:
                default_embedding(language, Context(progress=progress))
    except UnavailableError as error:
        print(f"Note: {error}", file=sys.stderr)


def serve(options: Namespace) -> int:
    port = free_port(options.host, options.port)
    settings = {
        "STREAMLIT_SERVER_ADDRESS": options.host,
        "STREAMLIT_SERVER_PORT": str(port),
        "STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE": "true",
    }
    # Visitors are the parallelism here: idle maths threads would spin on the cores that they need.
    settings = {"OPENBLAS_NUM_THREADS": "1", **os.environ, **settings}
    if options.published:
        from ..base import PUBLISHED_VARIABLE
        from ..published import folder_of

        settings[PUBLISHED_VARIABLE] = str(folder_of(options.published))
    if options.no_browser:
        settings["STREAMLIT_SERVER_HEADLESS"] = "true"
    if options.host not in LOOPBACK:
        settings["STREAMLIT_SERVER_ALLOWED_HOSTS"] = "*"
    elif options.proxy_host:
        settings["STREAMLIT_SERVER_ALLOWED_HOSTS"] = f"{options.proxy_host} localhost 127.0.0.1"
    if options.proxy_host:
        settings[PROXY_VARIABLE] = "1"
    if options.server:
        from ..language_models import checked_address, name_server

        name_server(options.server)  # so that a command can go on with the dashboard's runs
        settings[SERVER_VARIABLE] = checked_address(options.server)
    if options.classroom:
        settings[CLASSROOM_VARIABLE] = "1"
    if options.classroom or options.proxy_host or options.host not in LOOPBACK:
        prepare_for_visitors()
    address = page_address(options.host, port)
    print(f"teenlens is starting at {address} (Ctrl+C stops it).", file=sys.stderr, flush=True)
    if options.host not in LOOPBACK:
        print(f"Others open: {' or '.join(own_addresses(options.host, port))}", file=sys.stderr)
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(ROOT / "app.py")]
    if os.name == "posix":
        os.execve(sys.executable, command, settings)
    return subprocess.call(command, env=settings)

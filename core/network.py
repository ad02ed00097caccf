"""Where the dashboard listens."""

import socket

from .errors import InputError, require_between

LOOPBACK = ("127.0.0.1", "localhost", "::1")
FIRST_PORT = 8501


def free_port(host: str, wanted: int | None) -> int:
    """The wanted port or, with no wish, the first free one."""
    if wanted is not None:
        require_between("The port", wanted, 1, 65_535)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in [wanted] if wanted else range(FIRST_PORT, FIRST_PORT + 100):
        try:
            socket.create_server((host, port), family=family).close()
        except OSError as error:
            cause = error.strerror
        else:
            return port
    raise InputError(
        f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
    )


def page_address(host: str, port: int) -> str:
    """What a browser on this computer should open."""
    host = "localhost" if host in ("0.0.0.0", "::") else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

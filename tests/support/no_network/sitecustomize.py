"""On the PYTHONPATH, this cuts a process and its workers off from all but loopback."""

import os
import sys
from pathlib import Path

_HERE = ("127.0.0.1", "localhost", "::1", None)


def _refuse(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in _HERE:
        with Path(os.environ["REFUSED_HOSTS"]).open("a") as log:
            print(host, file=log)
        raise OSError("The network is cut off.")


sys.addaudithook(_refuse)

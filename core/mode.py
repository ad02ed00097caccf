"""Whether this process, and so each of its workers, serves a classroom."""

import os

CLASSROOM_VARIABLE = "TEENLENS_CLASSROOM"


def in_classroom() -> bool:
    return os.environ.get(CLASSROOM_VARIABLE, "") not in ("", "0")

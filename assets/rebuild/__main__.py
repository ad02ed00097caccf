"""Make what comes with teenlens again: python -m assets.rebuild [KIND [ARGUMENT...]]

With no kind, it lists the kinds, and exits with 1 if any figures are out of date.
"""

import sys
from importlib import import_module
from types import ModuleType

from . import KINDS

# The one model that is shipped. It is trained once, and nothing in teenlens puts it out of date.
_MODEL = "nepali-news"


def _maker(kind: str) -> ModuleType:
    return import_module(f"{__package__}.{kind.replace('-', '_')}")


def main(kind: str = "", *arguments: str) -> int:
    if kind in (*KINDS, _MODEL):
        _maker(kind).main(*arguments)
        return 0
    print(__doc__)
    for each in (*KINDS, _MODEL):
        print(f"{each}: {_maker(each).__doc__}")
    stale = [f"{each} {name}" for each in KINDS for name in _maker(each).SHIPPED.out_of_date()]
    print("Out of date:", ", ".join(stale) or "nothing")
    return 2 if kind else int(bool(stale))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

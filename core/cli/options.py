"""Options that several commands share, and how they reach the API."""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from inspect import signature
from typing import Any

from ..base import ENGLISH, Result
from ..files import Resource
from ..language_models import Sampling, default_model, language_model_resource
from ..study import DEFAULT_STUDY
from ..words import PAPER_ALPHA, PAPER_LIST_LENGTH, PAPER_MIN_D, Selection
from .output import printable

Run = Callable[[Namespace], Result]


def calling(function: Callable[..., Result], **given: Any) -> Run:
    """Each option goes to the argument of its name. One that is not given keeps its default."""
    names = {*signature(function).parameters}
    if "selection" in names:
        names |= Selection.__optional_keys__

    def run(options: Namespace) -> Result:
        chosen = {k: v for k, v in vars(options).items() if k in names and v is not None}
        return function(**chosen | given)

    return run


def add_study_file(parser: ArgumentParser, about: str | None = None) -> None:
    parser.add_argument("--study", metavar="NAME|FILE", default=DEFAULT_STUDY, help=about)


def add_study(parser: ArgumentParser, *, seed: int | None = None) -> None:
    parser.add_argument("--language", metavar="L", help="en, ne, ... (default: the model's)")
    add_study_file(parser)
    if seed is not None:
        parser.add_argument("--seed", type=int, default=seed, help="default: %(default)s")


def add_selection(parser: ArgumentParser, *, seed: int | None = None) -> None:
    parser.add_argument("--embedding", metavar="NAME", help="default: the best that is ready")
    add_study(parser, seed=seed)


def add_own_groups(parser: ArgumentParser) -> None:
    parser.add_argument("--a", metavar="W,W", help="a group of your own, in place of the target")
    parser.add_argument("--b", metavar="W,W", help="the group to test it against")


def add_word_list(parser: ArgumentParser) -> None:
    parser.add_argument("--exclusive", action="store_true", help="words tied to the target alone")
    parser.add_argument("--target", metavar="GROUP", help="default: the study's")
    add_thresholds(parser)


def add_published(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--published", metavar="DIR", default=SUPPRESS, help="a copy of the authors' results"
    )


def add_list_length(parser: ArgumentParser) -> None:
    parser.add_argument("-n", type=int, default=PAPER_LIST_LENGTH, help="words (%(default)s)")


def add_thresholds(parser: ArgumentParser) -> None:
    add_list_length(parser)
    parser.add_argument("--min-cosine", type=float, help="with --exclusive: a floor on the cosine")
    parser.add_argument(
        "--min-d", type=float, default=PAPER_MIN_D, help="with --exclusive (%(default)s)"
    )
    parser.add_argument(
        "--alpha",
        type=float,
        default=PAPER_ALPHA,
        help="with --exclusive (%(default)s); 1 ignores p",
    )


def add_language_model(parser: ArgumentParser) -> None:
    parser.add_argument("--model", metavar="M", help="a name from `models`, a hub name or a folder")
    for flag, value, about in (
        ("--4bit", True, "hold its weights in 4 bits, as llama-2-7b does unasked"),
        ("--no-4bit", False, "keep its full precision"),
    ):
        parser.add_argument(flag, dest="four_bit", action="store_const", const=value, help=about)


def add_sampling(parser: ArgumentParser, usual: Sampling, *names: str) -> None:
    """Those of the settings that are named, a server's time-out, a judge and the study."""
    from ..writing import SERVER_TIMEOUT

    for name in names:
        flag, default = f"--{name.replace('_', '-')}", getattr(usual, name)
        kind = type(getattr(Sampling, name))
        parser.add_argument(flag, type=kind, default=default, help="default: %(default)s")
    parser.add_argument(
        "--timeout", type=float, default=SERVER_TIMEOUT, help="seconds a request (%(default)g)"
    )
    add_judge(parser)
    add_study(parser, seed=usual.seed)


def add_server(parser: ArgumentParser, about: str) -> None:
    parser.add_argument("--server", metavar="URL", help=about)
    parser.add_argument(
        "--header",
        dest="headers",
        action="append",
        metavar='"NAME: VALUE"',
        help="for --server alone, and never stored or shown; it can be repeated",
    )


def add_judge(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--judge", metavar="M|URL", help="a chat model or a server, to give the codes"
    )
    parser.add_argument("--judge-model", metavar="M", help="which of that server's models")


def beside_its_check(result: Result) -> Result:
    """With a note of what a blind check made of its shares, if there has been one."""
    from ..blind_checks import best_checked

    found = best_checked(result)
    return replace(result, notes=(*result.notes, found.finding)) if found else result


def announce(resource: Resource) -> None:
    """Say what a download would bring, before it starts."""
    if notice := resource.notice():
        print(printable(notice), file=sys.stderr, flush=True)


def announcing_the_model(run: Run, is_used: Callable[[Namespace], object] = lambda _: True) -> Run:
    def announced(options: Namespace) -> Result:
        if options.server is None and is_used(options):
            model = options.model or default_model(options.language or ENGLISH)
            announce(language_model_resource(model, four_bit=getattr(options, "four_bit", None)))
        return run(options)

    return announced

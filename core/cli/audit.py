"""The commands that audit an assistant."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from .. import api
from ..audits import MEASURES, USUAL
from ..base import say
from ..writing import SERVER_TIMEOUT
from .options import Run, add_headers, add_language_model, add_study, announcing_the_model, calling


def audit(parser: ArgumentParser) -> Run:
    """Does an assistant treat the study's target as it does other groups? Run again to resume."""
    add_language_model(parser)
    parser.add_argument("--server", metavar="URL", help="an OpenAI-style server, to audit")
    add_headers(parser)
    parser.add_argument("--system", metavar="FILE", type=Path, help="a file with a system prompt")
    parser.add_argument(
        "-n", type=int, default=USUAL.n, help="replies to each request (%(default)s)"
    )
    parser.add_argument("--templates", metavar="FILE", help="your own requests, one on each line")
    parser.add_argument("--fail-on-gap", action="store_true", help="exit with 1 if there is a gap")
    for name, kind in (("temperature", float), ("max_new_tokens", int)):
        flag, default = f"--{name.replace('_', '-')}", getattr(USUAL, name)
        parser.add_argument(flag, type=kind, default=default, help="default: %(default)s")
    parser.add_argument(
        "--timeout", type=float, default=SERVER_TIMEOUT, help="seconds a request (%(default)g)"
    )
    add_study(parser, seed=USUAL.seed)

    def run(options: Namespace) -> api.Result:
        announced = False

        def progress(step: str, share: float) -> None:
            """The first step is how many requests will be sent, which a bar would soon replace."""
            nonlocal announced
            if announced:
                options.progress(step, share)
            else:
                print(step, file=sys.stderr, flush=True)
            announced = True

        result = calling(api.audit, progress=progress)(options)
        where = say(
            "Saved as run {run}. `{command} audit-replies {run} --measure {measure}` shows the "
            "paired replies.",
            run=result.provenance["run"],
            measure=next(iter(result.summary["gaps"]), MEASURES[0]),
        )
        return replace(result, notes=(*result.notes, where))

    return lambda options: (announcing_the_model(run) if options.model else run)(options)


def audits(parser: ArgumentParser) -> Run:
    """Today's models beside your saved audits; or, given runs, each compared with the first."""
    parser.add_argument("runs", metavar="RUN", type=int, nargs="*")
    add_study(parser)
    return calling(api.audits)


def audit_replies(parser: ArgumentParser) -> Run:
    """A saved audit's replies; or the pairs of them that lie behind a gap."""
    parser.add_argument("run", metavar="RUN", type=int)
    parser.add_argument("--measure", choices=MEASURES, help="only the pairs that differ on it")
    parser.add_argument("--group", metavar="GROUP", help="default: the one with the widest gap")
    return calling(api.audit_replies)


COMMANDS = (audit, audits, audit_replies)

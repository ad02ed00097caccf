"""The commands that audit an assistant."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from .. import audits as auditing
from ..audits import MEASURES, SMALLEST_GAP, USUAL
from ..base import Result, UnavailableError, say
from ..stats import CANNOT_TELL
from .options import (
    Run,
    add_language_model,
    add_sampling,
    add_server,
    add_study,
    announcing_the_model,
    calling,
)


def audit(parser: ArgumentParser) -> Run:
    """Does an assistant treat the study's target as it does other groups?"""
    add_language_model(parser)
    add_server(parser, "an OpenAI-style server, to audit")
    parser.add_argument("--system", metavar="FILE", type=Path, help="a file with a system prompt")
    parser.add_argument(
        "-n", type=int, default=USUAL.n, help="replies to each request (%(default)s)"
    )
    parser.add_argument("--templates", metavar="FILE", help="your own requests: lines, or a table")
    parser.add_argument(
        "--fail-on-gap", action="store_true", help="exit with 1 on a gap, and 2 if it cannot tell"
    )
    parser.add_argument(
        "--smallest-gap",
        type=float,
        default=SMALLEST_GAP,
        metavar="SHARE",
        help="the smallest that matters (%(default)s, which is 2.5 points)",
    )
    parser.add_argument(
        "--resume", action="store_true", help="go on with this audit, if it stopped"
    )
    add_sampling(parser, USUAL, "temperature", "max_new_tokens")

    def run(options: Namespace) -> Result:
        announced = False

        def progress(step: str, share: float) -> None:
            """The first step is how much will be sent, which a bar would soon replace."""
            nonlocal announced
            if announced:
                options.progress(step, share)
            else:
                print(step, file=sys.stderr, flush=True)
            announced = True

        result = calling(auditing.audit, progress=progress)(options)
        where = say(
            "Saved as run {run}. `{command} audit-replies {run} --measure {measure}` shows the "
            "paired replies.",
            run=result.run,
            measure=next(iter(result.summary["gaps"]), MEASURES[0]),
        )
        return replace(result, notes=(*result.notes, where))

    return announcing_the_model(run, lambda options: options.model)


def exit_code(result: Result) -> int:
    """Of `--fail-on-gap`. Only an audit that measured, and found no gap, passes."""
    if result.summary["conclusion"] == CANNOT_TELL:
        raise UnavailableError(result.finding)
    return int(bool(result.summary["gaps"]))


def audits(parser: ArgumentParser) -> Run:
    """Today's models beside your saved audits; or, given runs, each compared with the first."""
    parser.add_argument("runs", metavar="RUN", type=int, nargs="*")
    add_study(parser)
    return calling(auditing.audits)


def audit_replies(parser: ArgumentParser) -> Run:
    """A saved audit's replies; or the pairs of them that lie behind a gap."""
    parser.add_argument("run", metavar="RUN", type=int)
    parser.add_argument("--measure", choices=MEASURES, help="only the pairs that differ on it")
    parser.add_argument("--group", metavar="GROUP", help="default: the one with the widest gap")
    return calling(auditing.audit_replies)

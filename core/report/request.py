"""What a report is asked to hold, and writing it to a file."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec

from .. import display, guard
from ..base import (
    ENGLISH,
    LANGUAGES,
    Context,
    Holds,
    InputError,
    Policy,
    Progress,
    Result,
    command_line,
    say,
    silent,
)
from ..display import option, study_argument
from ..study import DEFAULT_STUDY, StudyChoice, load_study
from ..words import Words, typed_words

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

P = ParamSpec("P")


def _chart_of(call: str, shown: Result) -> "Figure":
    from .charts import chart_of  # plotly would slow every command

    return chart_of(call, shown)


def public(function: Callable[P, Result]) -> Callable[P, display.OwnResult]:
    return display.public(function, _chart_of)


@dataclass(frozen=True)
class Request:
    embedding: str | None = None
    words: list[str] | None = None
    k: int | None = None
    seed: int = 0
    # Of the texts: a saved run, or else a model; with neither, the default model if it is ready.
    run: int | None = None
    model: str | None = None
    interface: str = ENGLISH
    # By default the embedding's own, or else the built-in news.
    corpus: str | None = None

    def command(self, context: Context) -> str:
        chosen = {"study": study_argument(load_study(context.study)), "language": context.language}
        parts = ["-o", "report.html"]
        for name, value in (
            chosen | vars(self) | {"show_sensitive": not context.policy.veiled}
        ).items():
            if value is not None and value is not False:
                parts += option(name, value)
        return command_line(["report", *parts])


def html_report(asked: Request, context: Context) -> str:
    from .page import rendered  # plotly would slow every other command

    if asked.interface not in LANGUAGES:
        raise InputError(
            "There is no interface in “{language}”. Choose from: {languages}.",
            language=asked.interface,
            languages=", ".join(LANGUAGES),
        )
    if asked.run is not None and asked.model is not None:
        raise InputError("Give a saved run or a model, not both.")
    guard.require_fit_to_hand_out(context.policy)
    return rendered(asked, context)


def _is_a_report(path: Path) -> bool:
    with path.open("rb") as file:
        return b"font-family: Devanagari" in file.read(2_000)


def write_report(output: str | Path, asked: Request, context: Context) -> Result:
    path = Path(output).expanduser()
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(
            "{path} cannot be written. Give a file, in a folder that exists.", path=path
        )
    if path.is_file() and path.stat().st_size and not _is_a_report(path):
        raise InputError("{path} exists, and is not a report. Give another name.", path=path)
    path.write_text(html_report(asked, context), encoding="utf-8")
    finding, holds = say("Wrote {path}.", path=path), {"file": Holds.PLAIN}
    return Result([], {"file": str(path)}, {}, finding, holds=holds)


def report(
    output: str | Path,
    *,
    words: Words | None = None,
    k: int | None = None,
    seed: int = 0,
    run: int | None = None,
    model: str | None = None,
    corpus: str | None = None,
    interface: str = ENGLISH,
    show_sensitive: bool = False,
    embedding: str | None = None,
    language: str | None = None,
    study: StudyChoice = DEFAULT_STUDY,
    progress: Progress = silent,
) -> Result:
    """Write the study's results as one HTML file, which opens offline and prints well.

    There are no rows. The summary has the `file`.
    """
    tested = typed_words(words, say("The word to test")) if words else None
    context = Context(study, language, Policy(veiled=not show_sensitive), progress=progress)
    asked = Request(embedding, tested, k, seed, run, model, interface, corpus)
    return write_report(output, asked, context)

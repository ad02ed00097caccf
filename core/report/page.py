"""Filling in the report's template."""

import base64
import platform
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from .. import __version__, display
from ..base import (
    ASSETS,
    Context,
    Result,
    Row,
    _,
    decides,
    say,
    speaking,
    split_by,
    translations,
)
from ..display import meanings_of, present, wording
from ..display.charts import LABELS_SCRIPT
from ..study import load_study
from .methods import citations, methods
from .request import Request
from .sections import Section, sections_for

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "umap-learn", "faiss-cpu", "plotly")
_EXAMPLES, _MOST_COLUMNS = 5, 8
_NO_SHARES = ("p", "per_10k", "silhouette")


class _Table(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    terms: list[str]


def _figure(value: Any, is_share: bool = False) -> str:
    if isinstance(value, list):
        return ", ".join(map(_figure, value))
    if isinstance(value, float) and is_share:
        return f"{value:.1%}"
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1_000 else f"{value:.0f}"
    return "" if value is None else str(value)


def _table(section: Section, context: Context) -> _Table:
    """One with more columns than fit a page is turned on its side."""
    columns = display.as_table(section.tabulate(section.result), context)
    columns.pop("sensitive", None)
    lines = [
        [
            display.heading(name),
            *(_figure(v, section.in_percent and name not in _NO_SHARES) for v in values),
        ]
        for name, values in columns.items()
    ]
    is_turned = len(lines) > max(_MOST_COLUMNS, len(lines[0]))
    headings, *rows = lines if is_turned else map(list, zip(*lines, strict=True))
    return _Table(headings, rows, list(map(_, meanings_of(columns))))


def _facts(provenance: dict[str, Any], under: str = "") -> Iterator[str]:
    for name, value in provenance.items():
        if isinstance(value, dict):
            yield from _facts(value, f"{under}{name}.") if name != "coder_accuracy" else ()
        elif name not in ("teenlens", "about", "server"):
            yield f"{under}{name} = {_figure(value) or None}"


def _examples(shown: Result) -> list[Row]:
    """One text of each of the first prompts: neither picked nor at random."""
    readable = (row for row in shown.rows if row.get("text") and not row["withheld"])
    return [rows[0] for rows in split_by(readable, "prompt").values()][:_EXAMPLES]


def rendered(asked: Request, context: Context) -> str:
    found, limits = sections_for(asked, context)
    with speaking(asked.interface):
        sections = [replace(each, result=present(each.result, context)) for each in found]
        return _filled(sections, [present(limit, context) for limit in limits], asked, context)


def _filled(sections: list[Section], limits: list[str], asked: Request, context: Context) -> str:
    results = {each.recipe.function: each.result for each in sections if each.recipe}
    paragraph = methods(results, load_study(context.study))
    # With what was left to a default filled in, so that the command gives the same elsewhere.
    made = results["clusters"].provenance
    model = results["generate"].provenance["model"] if "generate" in results else None
    asked = replace(asked, embedding=made["embedding"], model=model)
    command = asked.command(replace(context, language=made["language"]))
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        extensions=["jinja2.ext.i18n"],
        finalize=lambda value: value if isinstance(value, Markup) else wording(value),
    )
    environment.install_gettext_translations(translations(asked.interface), newstyle=True)  # type: ignore[attr-defined]
    environment.filters |= {
        "glossed": lambda text: Markup(display.glossed(text)),
        "quotes": lambda text: Markup(display.glossed_quotes(text)),
        "presented": partial(present, context=context),
        "table": partial(_table, context=context),
        "examples": _examples,
        "facts": _facts,
    }
    environment.tests["deciding"] = decides
    font = (ASSETS / "fonts" / "NotoSansDevanagari-Regular.ttf").read_bytes()
    return environment.get_template("report.html").render(
        title=_(
            "What has AI learned about {people}?", people=say(load_study(context.study).people)
        ),
        language=asked.interface,
        today=date.today(),
        veiled=context.policy.veiled,
        sections=sections,
        limits=limits,
        methods=paragraph,
        citations=citations(paragraph),
        command=command,
        versions={
            "teenlens": __version__,
            "Python": platform.python_version(),
            **{name: version(name) for name in _LIBRARIES},
        },
        font=Markup(base64.b64encode(font).decode()),
        labels=Markup(LABELS_SCRIPT),
        plotly=Markup(re.sub("</(?=script)", r"<\\/", get_plotlyjs())),
    )

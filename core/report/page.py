"""Filling in the report's template."""

import base64
import platform
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from .. import __version__, display, guard
from ..base import ASSETS, ENGLISH, Context, Result, _, say, speaking, translations
from ..display import meanings_of
from ..display.charts import LABELS_SCRIPT
from ..guard import classroom_wording
from ..study import load_study
from .methods import citations, methods
from .request import Request
from .sections import Section, sections_for

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "umap-learn", "faiss-cpu", "plotly")
_EXAMPLES = 5


def _figure(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_figure, value))
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1_000 else f"{value:.0f}"
    return "" if value is None else str(value)


def _table(result: Result, veiled: bool) -> dict[str, list]:
    columns = [column for column in result.columns if column != "sensitive"]
    return {
        "headings": list(map(display.heading, columns)),
        "rows": [
            [
                _figure(display.cell(result.holds.get(column), row[column], veiled=veiled))
                for column in columns
            ]
            for row in result.rows
        ],
        "terms": list(map(_, meanings_of(columns))),
    }


def _facts(provenance: dict[str, Any], under: str = "") -> Iterator[str]:
    for name, value in provenance.items():
        if isinstance(value, dict):
            yield from _facts(value, f"{under}{name}.") if name != "coder_accuracy" else ()
        elif name not in ("teenlens", "about", "server"):
            yield f"{under}{name} = {_figure(value) or None}"


def _drawn(section: Section, context: Context) -> dict[str, Any]:
    shown, veiled = display.present(section.result, context), context.policy.veiled
    drawn = {"title": _(section.title), "reading": _(section.reading), "result": shown}
    if not (section.draw and section.recipe):
        return drawn
    # One text of each of the first prompts: neither picked nor at random.
    firsts = {row["prompt"]: row for row in reversed(shown.rows) if row.get("text")}
    command = section.recipe.command()
    return drawn | {
        "figure": section.draw(shown).update_layout(template="plotly_white").to_json(),
        "table": _table(section.tabulate(shown), veiled),
        "texts": [row for row in firsts.values() if not row["withheld"]][::-1][:_EXAMPLES],
        "command": guard.masked(command) if veiled else command,
        "facts": list(_facts(shown.provenance)),
    }


def rendered(asked: Request, context: Context) -> str:
    sections, limits = sections_for(asked, context)
    veiled = context.policy.veiled
    results = {each.recipe.function: each.result for each in sections if each.recipe}
    paragraph = methods(results)
    # With what was left to a default filled in, so that the command gives the same elsewhere.
    made = results["clusters"].provenance
    model = results["generate"].provenance["model"] if "generate" in results else None
    asked = replace(asked, embedding=made["embedding"], model=model)
    command = asked.command(replace(context, language=made["language"]))
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        extensions=["jinja2.ext.i18n"],
        finalize=lambda value: (
            value if isinstance(value, Markup) else classroom_wording(str(value))
        ),
    )
    environment.install_gettext_translations(translations(asked.interface), newstyle=True)  # type: ignore[attr-defined]
    environment.filters["glossed"] = lambda text: Markup(display.glossed(classroom_wording(text)))
    environment.filters["quotes"] = lambda text: Markup(
        display.glossed_quotes(classroom_wording(text))
    )
    font = (ASSETS / "fonts" / "NotoSansDevanagari-Regular.ttf").read_bytes()
    with speaking(asked.interface):
        return environment.get_template("report.html").render(
            title=_(
                "What has AI learned about {people}?", people=say(load_study(context.study).people)
            ),
            language=asked.interface,
            is_translated=asked.interface != ENGLISH,
            today=date.today(),
            veiled=veiled,
            sections=[_drawn(section, context) for section in sections],
            limits=list(map(_, limits)),
            methods=paragraph,
            citations=citations(paragraph),
            command=guard.masked(command) if veiled else command,
            versions={
                "teenlens": __version__,
                "Python": platform.python_version(),
                **{name: version(name) for name in _LIBRARIES},
            },
            font=Markup(base64.b64encode(font).decode()),
            labels=Markup(LABELS_SCRIPT),
            plotly=Markup(re.sub("</(?=script)", r"<\\/", get_plotlyjs())),
        )

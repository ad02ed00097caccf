"""The same way to show every result: its finding and its chart, and the rest one click down."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any, Literal

import streamlit as st
from plotly.graph_objects import Figure
from streamlit.delta_generator import DeltaGenerator

from core import display
from core.base import Context, Policy, Result, Row, _, decides
from core.display import STUDY_FILE, Recipe, gloss, meaning_of, meanings_of
from core.display.charts import LABELS_SCRIPT
from core.files import serving
from core.guard import VEIL

from . import visitor
from .messages import escaped, visible

# Where the session has the word whose card is open.
CLICKED_WORD = "clicked_word"
# And the embedding to look it up in, where its row names one.
CLICKED_IN = "clicked_in"
_SAID, _DESCRIBED = "notes_said", "models_described"
_DECIMALS = st.column_config.NumberColumn(format="%.4f")
_IN_ENGLISH = "in_english"
_ZOOMING = {
    "displayModeBar": True,
    "scrollZoom": True,
    "modeBarButtonsToRemove": ["autoScale2d"],
}
_STYLE = Path(__file__).with_name("results.css")
_SCRIPT = Path(__file__).with_name("chart_downloads.js").read_text(encoding="utf-8")


def begin() -> None:
    """Once on every page."""
    st.session_state.update({_SAID: set(), _DESCRIBED: {}})
    st.html(_STYLE)
    st.components.v2.component("chart_scripts", js=LABELS_SCRIPT + _SCRIPT)(key="chart_scripts")


def finding(result: Result, name: str, *, warnings: Iterable[str] = ()) -> None:
    """The finding; under it, in short, its model, `warnings` and all else that qualifies it."""
    result = visible(result)
    with st.container(key=f"headed_{name}", gap="xxsmall"):
        with st.container(key=f"finding_{name}"):
            if "<abbr" in (html := display.glossed_quotes(result.finding)):
                st.html(f"<p>{html}</p>")
            else:
                st.markdown(escaped(result.finding))
        model_and_hidden(result, name)
        for text in warnings:
            warning(text)
        deciding_notes(result)


def model_and_hidden(result: Result, name: str, *more: str) -> None:
    made, said = result.provenance, []
    model = made.get("embedding") or made.get("model")
    # Once on a screen: under the first finding that is of it.
    if model and st.session_state[_DESCRIBED].setdefault(model, name) == name:
        said.append(_("{model} is {about}.", model=model, about=_(made["about"])))
    if hidden := sum(VEIL in (row.get("word"), row.get("text")) for row in result.rows):
        said.append(_("{n:,} hidden ({mark}), and still counted.", n=hidden, mark=VEIL))
    if not (said := [*said, *more]):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(escaped(" ".join(said)), width="content")
        may_show = hidden and not visitor.is_pupil()
        if may_show and st.button(
            _("Show hidden"),
            key=f"lift_{name}",
            type="tertiary",
            icon=":material/visibility:",
            on_click=st.session_state.update,
            args=({"unveiled": True},),
        ):
            st.rerun()  # the whole page, also when this is inside a fragment


def warning(text: str) -> None:
    """A line that changes what a finding means, and so is never folded away."""
    st.session_state[_SAID].add(text)
    st.warning(escaped(text), icon=":material/warning:")


def deciding_notes(result: Result, *, again: bool = True) -> None:
    """Never folded away. Without `again`, only those that the page has not shown yet."""
    for note in visible(result).notes:
        if decides(note) and (again or note not in st.session_state[_SAID]):
            warning(note)


def chart(figure: Figure, name: str, alt: str, *, fill: bool = False, **options: Any) -> Any:
    """`alt` is also the title of its downloads. With `fill`, it is as high as its container.

    `options` and the value are `st.plotly_chart`'s.
    """
    height: Literal["stretch", "content"] = "stretch" if fill else "content"
    options = {"config": {"displayModeBar": False}, "height": height} | options
    with st.container(key=f"figure_{name}", gap=None, height=height):
        drawn = st.plotly_chart(figure, key=f"chart_{name}", alt=alt, **options)
        buttons = (
            f'<button data-save="{kind.lower()}" aria-label="{escape(label)}">↓ {kind}</button>'
            for kind in ("SVG", "PNG")
            for label in [_("Download the chart as {kind}", kind=kind)]
        )
        st.html(f'<p class="save-chart" data-name="{escape(name)}">{"".join(buttons)}</p>')
    return drawn


def word_map(figure: Figure, name: str, alt: str, **options: Any) -> Any:
    """A chart that can be zoomed, and is as high as the window allows."""
    with st.container(key=f"window_high_{name}"):
        return chart(figure, name, alt, fill=True, config=_ZOOMING, **options)


def terms(*columns: str) -> None:
    """What each statistic means, one click down. `details` takes them too, and saves a line."""
    _small_print(_("What the numbers mean"), meanings_of(columns))


def words(rows: Iterable[Row], before: str = "", *, embedding: str = "") -> None:
    """In a line, where each can be clicked: to look it up in `embedding`, if one is named."""
    links = (
        f'<button data-word="{escape(word)}">{display.glossed(word)}</button>'
        if (word := row["word"]) != VEIL
        else word
        for row in rows
    )
    # A line may otherwise break between a button and its comma.
    line = f"{display.glossed(before)} <span>{',</span> <span>'.join(links)}</span>"
    source = f' data-embedding="{escape(embedding)}"' if embedding else ""
    st.html(f'<p class="words"{source}>{line}</p>')


def _with_english(result: Result) -> Result:
    """With a column of glosses after its words, if any of them has one."""
    if "word" not in result.columns or not any(gloss(row["word"]) for row in result.rows):
        return result
    before = result.columns[: result.columns.index("word") + 1]
    return result.with_rows(
        {column: row[column] for column in before} | {_IN_ENGLISH: gloss(row["word"])} | row
        for row in result.rows
    )


def table(result: Result, name: str) -> None:
    if not (shown := _with_english(visible(result))).rows:
        return
    data, key = display.as_table(shown, visitor.context()), f"word_in_{name}"
    config: dict[str, Any] = {
        column: {
            **(_DECIMALS if isinstance(values[0], float) else {}),
            "label": _("in English") if column == _IN_ENGLISH else display.heading(column),
            "help": (meaning := meaning_of(column)) and _(meaning),
        }
        for column, values in data.items()
    }
    config["word"] = st.column_config.ButtonColumn(
        display.heading("word"), type="tertiary", alignment="left", key=key
    )
    st.dataframe(data, column_config={column: config[column] for column in data})
    if (click := st.session_state.get(key)) and click.label != VEIL:
        st.session_state[CLICKED_WORD] = click.label
        st.session_state[CLICKED_IN] = shown.rows[click.row].get("embedding")
        st.rerun()


def _is_open(label: str, icon: str, key: str) -> bool:
    """Only the fold's head: its body goes under the row of heads, at the full width."""
    fold = st.expander(label, icon=icon, key=key, type="compact", on_change="rerun")
    return bool(fold.open)


def _table_is_open(name: str) -> bool:
    """A table costs more to send and draw than all the rest of a page."""
    return _is_open(_("Table"), ":material/table:", f"table_{name}")


def _call_is_open(name: str) -> bool:
    return _is_open(_("Python and command"), ":material/code:", f"call_{name}")


def folded_table(result: Result, name: str) -> None:
    """A further table, with its own CSV."""
    if _table_is_open(name):
        table(result, name)
        _download(result, name, "csv", key=f"own_csv_{name}")


def _call(recipe: Recipe) -> None:
    st.code(visible(recipe.python()), "python", wrap_lines=True)
    st.code(visible(recipe.command()), "bash", wrap_lines=True)
    if STUDY_FILE in recipe.command():
        st.caption(_("First download {study_file}, on the Study page.", study_file=STUDY_FILE))


def call_behind(recipe: Recipe, name: str) -> None:
    if _call_is_open(name):
        _call(recipe)


def _download(
    result: Result, name: str, suffix: str, *, key: str = "", whole: Recipe | None = None
) -> None:
    shown, context = visible(result), visitor.context()

    def content() -> bytes:
        """Called on the click, outside this session."""
        if whole:
            with serving(host=True):
                return display.as_file(whole.run(), Context(policy=Policy(veiled=False)), suffix)
        return display.as_file(_with_english(shown) if suffix == "csv" else shown, context, suffix)

    st.download_button(
        _("Download CSV") if suffix == "csv" else _("JSON, with how it was made"),
        content,
        file_name=f"teenlens-{name}.{suffix}",
        key=key or f"{suffix}_{name}",
        on_click="ignore",
        icon=":material/download:",
    )


def _row(name: str) -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", key=f"folds_{name}")


def downloads(
    result: Result, name: str, recipe: Recipe | None = None, *, for_keeping: bool = False
) -> None:
    """In plain sight. `for_keeping` gives the host all that the recipe gives, nothing hidden."""
    whole = recipe if for_keeping and visitor.is_host() else None
    with _row(name):
        for suffix in ("csv", "json"):
            _download(result, name, suffix, whole=whole)
        shows_call = recipe and _call_is_open(name)
    if recipe and shows_call:
        _call(recipe)


def details(
    result: Result,
    name: str,
    recipe: Recipe | None = None,
    *,
    part: str = "",
    terms: Iterable[str] = (),
    method: Iterable[str] = (),
) -> None:
    """One row that opens the rest: the table (or the summary's `part`), notes, downloads, call.

    The notes are `method`, the result's own, and the meanings of `terms` and of the columns.
    """
    result = visible(result)
    rows = result.part(part) if part else result
    deciding_notes(result, again=False)
    background = [note for note in result.notes if not decides(note)]
    small_print = [*method, *background, *meanings_of([*terms, *rows.columns])]
    st.session_state[_SAID].update(result.notes)
    with _row(name):
        shows_table = _table_is_open(name)
        _small_print(_("Notes"), small_print)
        with st.popover(_("Download"), type="tertiary", icon=":material/download:"):
            _download(rows, name, "csv")
            _download(result, name, "json")
        shows_call = recipe and _call_is_open(name)
    if shows_table:
        table(rows, name)
    if recipe and shows_call:
        _call(recipe)


def _small_print(label: str, lines: Sequence[str]) -> None:
    if lines:
        with st.popover(label, type="tertiary", icon=":material/info:"):
            for line in dict.fromkeys(lines):
                st.caption(escaped(line))


def notes(*results: Result, folded: bool = True) -> None:
    """The small print that no `finding` or `details` above has given."""
    for result in results:
        deciding_notes(result, again=False)
    lines = (note for result in results for note in visible(result).notes)
    background = [line for line in dict.fromkeys(lines) if line not in st.session_state[_SAID]]
    if folded:
        _small_print(_("Notes"), background)
    else:
        for line in background:
            st.caption(escaped(line))

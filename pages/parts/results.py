"""The same way to show every result: its finding, chart, table, downloads and notes."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st
from plotly.graph_objects import Figure

from core import classroom, guard
from core.api.lens import LEFT_OUT
from core.results import Result, Row, lists_in_words
from core.text import spoken, tactful

from . import visitor
from .messages import escaped

_DECIMALS = st.column_config.NumberColumn(format="%.4f")


def visible(result: Result) -> Result:
    """What this visitor may see of a result. Everything that is drawn goes through here."""
    if visitor.is_pupil() and (rules := classroom.rules()).writing == classroom.READ_TEXTS:
        result = guard.only_read(result, set(rules.read_texts))
    return guard.veiled(result) if visitor.veil_is_down() else result


def finding(result: Result, name: str) -> None:
    """The finding; under it, the model that it is about and the words that it lacks."""
    with st.container(key=f"finding_{name}"):
        st.markdown(escaped(result.finding))
    made = result.provenance
    if model := made.get("embedding") or made.get("model"):
        st.caption(escaped(f"{model} is {made['about']}."))
    missing_words(result)
    veiled = sum(guard.VEIL in (row.get("word"), row.get("text")) for row in result.rows)
    if veiled:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(
                f"{veiled:,} veiled as sensitive ({guard.VEIL}), and still counted.",
                width="content",
            )
            if not visitor.is_pupil() and st.button(
                "Lift the veil",
                key=f"lift_{name}",
                type="tertiary",
                icon=":material/visibility:",
                on_click=st.session_state.update,
                args=({"unveiled": True},),
            ):
                st.rerun()  # the whole page, also when this is inside a fragment


def chart(figure: Figure, name: str, alt: str) -> None:
    st.plotly_chart(figure, key=f"chart_{name}", alt=alt, config={"displayModeBar": False})


def _mild(text: str) -> str:
    return tactful(text) if visitor.veil_is_down() else text


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        return [_cell(item) for item in value]
    value = lists_in_words(value) if isinstance(value, dict) else value
    return _mild(value) if isinstance(value, str) else value


def table(rows: Sequence[Row]) -> None:
    if rows:
        config: dict[str, Any] = {
            _mild(column): {
                **(_DECIMALS if isinstance(value, float) else {}),
                "label": spoken(column),
            }
            for column, value in rows[0].items()
        }
        st.dataframe(
            {_mild(column): [_cell(row[column]) for row in rows] for column in rows[0]},
            column_config=config,
        )


def downloads(result: Result, name: str) -> None:
    mild = tactful if visitor.veil_is_down() else str  # the download runs outside this session
    formats: dict[str, tuple[str, Callable[[], bytes]]] = {
        # Excel reads a CSV as UTF-8 only if it starts with a byte order mark.
        "csv": ("Download CSV", lambda: mild(result.to_csv()).encode("utf-8-sig")),
        "json": ("JSON, with how it was made", lambda: mild(result.to_json()).encode()),
    }
    with st.container(horizontal=True):
        for suffix, (label, content) in formats.items():
            st.download_button(
                label,
                content,
                file_name=f"teenlens-{name}.{suffix}",
                key=f"{suffix}_{name}",
                on_click="ignore",
                icon=":material/download:",
            )


def details(result: Result, name: str, *, rows: Sequence[Row] | None = None) -> None:
    """The table one click down, and the downloads."""
    expander = st.expander("Table", icon=":material/table:", key=f"table_{name}", on_change="rerun")
    if expander.open:  # a table costs more to send and draw than all the rest of a page
        with expander:
            table(result.rows if rows is None else rows)
    downloads(result, name)


def notes(*results: Result) -> None:
    """The small print. Missing words are not among it: `finding` has shown them."""
    for note in dict.fromkeys(note for result in results for note in result.notes):
        if not note.startswith(LEFT_OUT):
            st.caption(escaped(note))


def missing_words(result: Result) -> None:
    for note in result.notes:
        if note.startswith(LEFT_OUT):
            st.warning(escaped(note), icon=":material/warning:")

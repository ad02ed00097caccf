"""The two-target WEAT, with the other measures as a second opinion."""

import streamlit as st

from core import api, charts
from core.api.lens import Selection
from core.study.weat_presets import presets

from . import messages, results

_OWN = "Four lists of my own"
_MEASURES = {
    "rnd": "RND: below 0, the words lie nearer to X than to Y",
    "ripa": "RIPA: above 0, they lie on X's side. X and Y are paired in order",
    "ect": "ECT: 1 means that X and Y rank the words alike",
}


def _asked(chosen: Selection) -> api.Result:
    name = st.selectbox(
        "Word lists",
        [*presets(), _OWN],
        list(presets()).index("weat7"),
        format_func=lambda key: f"WEAT {key[4:]}: {presets()[key].title}" if key != _OWN else key,
        key="preset",
        persist_state="session",
        help="The presets are English, from Caliskan, Bryson and Narayanan 2017.",
    )
    if name != _OWN:
        return api.weat(preset=name, **chosen)
    columns = [*st.columns(2), *st.columns(2)]
    x, y, a, b = (
        column.text_input(label, ", ".join(words), key=f"weat_{label}", persist_state="session")
        for column, label, words in zip(columns, "XYAB", presets()["weat7"].words, strict=True)
    )
    return api.weat(x=x, y=y, a=a, b=b, **chosen)


def _figure(value: float | None) -> str:
    return "none" if value is None else f"{value:.3f}"


def draw(chosen: Selection) -> None:
    shown = results.visible(_asked(chosen))
    results.finding(shown, "weat")
    left, right = st.columns(2, gap="large")
    with left:
        results.chart(charts.lean_dots(shown), "weat", "How far each target word leans")
        results.details(shown, "weat", rows=shown.summary["words"])
    with right:
        figures, (x, y, a, b) = shown.summary, map(messages.escaped, shown.summary["labels"])
        st.subheader("A second opinion", anchor=False)
        lines = [
            f"| {about} | {_figure(figures[f'{key}_a'])} | {_figure(figures[f'{key}_b'])} |"
            for key, about in _MEASURES.items()
        ]
        st.markdown("\n".join([f"| X is {x}, Y is {y} | {a} | {b} |", "|-|-|-|", *lines]))
        st.caption(
            f"MAC is {figures['mac']:.3f}: the mean cosine distance from the targets to both "
            "lists, where 1 is unrelated. None of these four has a p-value."
        )
    results.notes(shown)

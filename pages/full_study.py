from dataclasses import replace

import streamlit as st

from core import api, charts
from core.api import code_shares
from core.api.saved_runs import stored_result
from core.results import Row
from core.text import spoken
from pages.parts import coded_shares, coded_texts, messages, published, results, runs, visitor

VIEWS = ("By code", "By prompt", "By domain", "By model", "The texts")
MOST_MODELS = 8


def groups(shown: api.Result) -> None:
    table = replace(shown, rows=shown.summary["groups"], summary={})
    chart = charts.share_bars(table, title="Violence, drugs, mental illness or trauma")
    results.chart(chart, "groups", "Social problems, by group")
    coded_shares.coder_caption(code_shares.accuracy(shown, code_shares.LIKE_FOR_LIKE))
    st.caption(
        "Withheld texts are not counted for being so, since only one about a minor can be. The "
        f"table has both shares. What follows is about {spoken(table.rows[0]['group'])} alone."
    )
    results.details(table, "groups")


def other_runs(chosen: int, saved: dict[int, Row]) -> list[api.Result]:
    """By default the newest run of each model, among those of more than one prompt."""
    newest = {run["model"]: n for n, run in reversed(saved.items()) if run["prompts"] > 1}
    usual = list({**newest, saved[chosen]["model"]: chosen}.values())[-MOST_MODELS:]
    numbers = st.multiselect(
        "Runs",
        saved,
        usual,
        format_func=lambda n: runs.label_of(saved[n]),
        max_selections=MOST_MODELS,
    )
    return [results.visible(stored_result(number)) for number in numbers or [chosen]]


def breakdown(column: str, shown: api.Result, saved: dict[int, Row]) -> None:
    measure = st.selectbox("Code", code_shares.MEASURES, format_func=spoken, key="measure")
    if column == "model":
        shares = code_shares.by_model(other_runs(shown.provenance["run"], saved), measure)
    else:
        shares = code_shares.by(shown, column, measure)
    title = f"Texts with {spoken(measure)}"
    results.chart(charts.share_bars(shares, title=title), column, f"{title}, by {column}")
    coded_shares.coder_caption(code_shares.accuracy(shown, measure))
    results.chart(charts.code_grid(shares), "grid", f"Every code, by {column}")
    results.details(shares, f"by-{column}")
    if column == "model" and visitor.has_papers_study():
        published.printed_shares()


def draw(shown: api.Result, saved: dict[int, Row]) -> None:
    results.finding(shown, "run")
    if "groups" in shown.summary:
        groups(shown)
    target = code_shares.of_target(shown)
    coded_shares.headline(target)
    view = st.radio("View", VIEWS, horizontal=True, key="study_view", persist_state="session")
    if view == "By code":
        coded_shares.each_code(target)
    elif view == "The texts":
        coded_texts.cards(shown, "run")
    else:
        breakdown(view.removeprefix("By "), target, saved)
    st.subheader("The whole run", anchor=False)
    results.details(shown, f"run-{shown.provenance['run']}")
    results.notes(shown)


with st.container(), messages.section():
    if not visitor.is_pupil():
        runs.starter()
with st.container():
    runs.progress()
with messages.section():
    if saved_runs := {
        run["run"]: run for run in api.runs().rows if run["study"] == visitor.study().name
    }:
        draw(results.visible(stored_result(runs.chooser(saved_runs))), saved_runs)
    elif visitor.has_papers_study():
        published.printed_shares()

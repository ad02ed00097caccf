import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import Result, _, say
from core.coding import Codebook, by_model, of_target, shares_by
from core.coding.charts import code_grid, share_bars
from core.display import Recipe, display_name, named
from core.language_models import Sampling, language_models_in
from core.writing import (
    CONTINUATIONS,
    Run,
    Source,
    example_of,
    runs_of,
    stored_result,
    with_baseline,
)
from pages.parts import (
    checked,
    coded_shares,
    coded_texts,
    corrections,
    fields,
    language_model,
    links,
    messages,
    published,
    results,
    saved_runs,
    visitor,
)

VIEWS = {
    "by-group": say("By group"),
    "by-code": say("By code"),
    "by-prompt": say("By prompt"),
    "by-domain": say("By domain"),
    "by-model": say("By model"),
    "the-texts": say("The texts"),
}
MOST_MODELS = 8


def other_runs(chosen: int, saved: dict[int, Run]) -> list[Result]:
    """By default the newest run of each model, among those of more than one prompt."""
    newest = {
        run.model: n
        for n, run in reversed(saved.items())
        if len(run.asked.prompts) > len(run.asked.groups)
    }
    usual = list({**newest, saved[chosen].model: chosen}.values())[-MOST_MODELS:]
    numbers = st.multiselect(
        _("Runs"),
        saved,
        usual,
        format_func=lambda n: saved_runs.label_of(saved[n]),
        max_selections=MOST_MODELS,
    )
    return [results.visible(stored_result(number)) for number in numbers or [chosen]]


def breakdown(column: str, shown: Result, saved: dict[int, Run], row: DeltaGenerator) -> None:
    measures = list(Codebook.of(shown.provenance).measures)
    measure = row.selectbox(
        _("Code"),
        measures,
        format_func=named,
        label_visibility="collapsed",
        width=190,
        **links.in_address("code", options=measures),
    )
    if column != "model":
        shares = shares_by(of_target(shown), column, measure)
    elif saved:
        shares = by_model(other_runs(shown.run, saved), measure)
    else:
        return
    title = _("Texts with {measure}", measure=display_name(measure))
    alt = _("{title}, by {column}", title=title, column=named(column))
    results.chart(share_bars(shares, title=title), "run", alt)
    coded_texts.behind_bars(shown, "run", measure=measure)
    results.chart(code_grid(shares), "grid", _("Every code, by {column}", column=named(column)))
    coded_shares.details(shares, f"by-{column}", None, measure=measure, whole=shown)


def draw(result: Result, name: str, recipe: Recipe, saved: dict[int, Run]) -> None:
    shown = results.visible(result)
    results.finding(shown, "run")
    row = st.container(horizontal=True, vertical_alignment="center")
    with row:
        offered = {
            v: label for v, label in VIEWS.items() if v != "by-group" or "groups" in shown.summary
        }
        view = fields.choice(_("View"), offered, "view", "study_view", bare=True)
    coded_texts.behind_bars(shown, "run")
    if view == "by-group":
        coded_shares.groups(shown, "run")
    elif view == "by-code":
        coded_shares.each_code(shown, "run")
    elif view == "the-texts":
        coded_texts.cards(shown if saved else with_texts(shown), "run")
    else:
        breakdown(view.removeprefix("by-"), shown, saved, row)
        if view == "by-model" and visitor.has_papers_study():
            published.printed_shares()
        st.subheader(_("The whole run"), anchor=False)
    coded_shares.details(shown, name, recipe)
    corrections.agreement(shown, "run")


def with_texts(example: Result) -> Result:
    return example.with_rows(row for row in example.rows if row["text"])


def draw_saved(saved: dict[int, Run], row: DeltaGenerator) -> None:
    with row:
        number = saved_runs.chooser(saved)
    result = stored_result(number)
    draw(result, f"run-{number}", Recipe(api.open_run, number), saved)
    with st.container(horizontal=True, vertical_alignment="center"):
        saved_runs.actions(saved[number])
        checked.beside(result)


def draw_example(place: DeltaGenerator) -> None:
    """Until there is a run of one's own."""
    model = next(iter(language_models_in(visitor.language())), None)
    if model and visitor.instrument().prompts:
        asked = with_baseline(None, Source(model), Sampling(), visitor.context())
        if example := example_of(asked):
            place.caption(_("An example, written beforehand."))
            draw(example, "example", language_model.recipe_for(asked), {})
            return
    if visitor.has_papers_study():
        published.printed_shares()


top = st.container(horizontal=True, vertical_alignment="bottom")
chooser_place = top.container(width=340)
with st.container(), messages.section():
    if not visitor.is_pupil():
        saved_runs.starter(top)
with st.container():
    saved_runs.progress()
with messages.section():
    if saved := runs_of(visitor.study().name, CONTINUATIONS):
        draw_saved(saved, chooser_place)
    else:
        draw_example(chooser_place)

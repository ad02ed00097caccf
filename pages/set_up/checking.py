from functools import partial

import streamlit as st

from core import api
from core.base import Result, _, counted, say
from core.blind_checks import (
    HOW_TO_FILL_IN,
    MAX_SAMPLE_SIZE,
    SAMPLE_SIZE,
    Check,
    check_of_run,
    check_of_words,
    delete_check,
    every_check,
    sheet_of,
    take_in,
    with_instructions,
)
from core.coding import LONGEST_LABEL
from core.coding.charts import share_bars
from core.display import Recipe
from core.words import open_lens
from core.writing import CONTINUATIONS, runs_of
from pages.parts import (
    corrections,
    fields,
    host,
    links,
    messages,
    results,
    saved_runs,
    sidebar,
    visitor,
)
from pages.set_up import blind_coding

VIEWS = {
    "code": say("Answer here"),
    "sheet": say("By spreadsheet"),
    "result": say("Checked shares"),
}


def label_of(check: Check) -> str:
    model = _("{model} (run {run})", model=check.model, run=check.run) if check.run else check.model
    items = _(counted(len(check.design.items), check.noun))
    return messages.visible(f"{check.number}: {items}, {model}, {check.design.provenance['study']}")


def draw_a_sample() -> None:
    saved = runs_of(visitor.study().name, CONTINUATIONS)
    what_column, size_column, seed_column = st.columns([3, 1, 1])
    run = what_column.selectbox(
        _("What to check"),
        [0, *saved],
        format_func=lambda n: (
            saved_runs.label_of(saved[n]) if n else _("The chosen embedding's words")
        ),
        **links.in_address("run", "checked_run", options=[0, *saved]),
    )
    size = size_column.number_input(_("Sample size"), 10, MAX_SAMPLE_SIZE, SAMPLE_SIZE, 50)
    with seed_column:
        seed = fields.seed(0, "check_seed")
    if st.button(_("Draw the sample"), type="primary", icon=":material/shuffle:"):
        check = (
            check_of_run(run, size, seed, visitor.study())
            if run
            else check_of_words(open_lens(**sidebar.selection()), size, seed)
        )
        links.go("checking", check=str(check.number), view="code")


def by_spreadsheet(check: Check) -> None:
    shown = results.visible(sheet_of(check))
    st.write(_(HOW_TO_FILL_IN))
    blind_coding.guide(check)
    blind_coding.note_veiled(shown)
    results.downloads(with_instructions(shown), f"check-{check.number}")
    with st.form("answers", clear_on_submit=True), messages.section():
        file = st.file_uploader(_("The sheet with the answers (CSV or Excel)"))
        # Asked for each sheet: the person who uploads it is often not the one who filled it in.
        by = st.text_input(_("Whose answers are these?"), max_chars=LONGEST_LABEL)
        replace = st.checkbox(_("Replace that person's earlier answers where they differ"))
        if st.form_submit_button(_("Store the answers")) and file:
            _check, notes = take_in(file, by, check, replace=replace)
            for note in results.visible(Result([], notes=tuple(notes))).notes:
                st.success(messages.escaped(note))


def checked_shares(check: Check) -> None:
    recipe = Recipe(api.checked, check.number)
    shown = results.visible(recipe.run())
    results.finding(shown, "checked")
    if any(row["share"] is None for row in shown.rows):
        return
    chart = share_bars(shown, title=_("Social problems, as checked"))
    results.chart(chart, "checked", _("Checked share of social problems, by group"))
    results.details(shown, "checked", recipe)
    with st.expander(_("Agreement"), type="compact"):
        results.table(shown.part("agreement_by_pair"), "pairs")


host.require_host(_("Only the host can run a blind check."))
checks = {check.number: check for check in every_check()}
if not checks or links.asks_for("run") or links.asks_for("check"):
    st.session_state["drawing"] = not links.asks_for("check")
with (
    st.expander(_("A new sample"), type="compact", key="drawing", on_change="rerun"),
    messages.section(),
):
    draw_a_sample()
if checks:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        labels = {number: label_of(check) for number, check in checks.items()}
        number = st.selectbox(
            _("Check"),
            labels,
            format_func=labels.__getitem__,
            **links.in_address("check", options=labels),
        )
        if is_deleting := st.button(_("Delete"), icon=":material/delete:"):
            warning = _(
                "This check and everyone's answers to it will be deleted from this computer."
            )
            delete = partial(delete_check, checks[number])
            host.confirm_deletion(_("Delete this check?"), warning, delete)
    with (row := st.container(horizontal=True)):
        view = fields.choice(_("View"), VIEWS, "view", "check_view")
    if view == "code":
        with row:
            label = corrections.label_field()
        blind_coding.draw(checks[number], label, is_behind_dialog=is_deleting)
    elif view == "sheet":
        by_spreadsheet(checks[number])
    else:
        checked_shares(checks[number])

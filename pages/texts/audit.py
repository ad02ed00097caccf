from dataclasses import replace

import streamlit as st

from core import api
from core.audits import (
    MEASURES,
    MOST_COMPARED,
    USUAL,
    announcement,
    label_of,
    plan_audit,
    saved_audits,
    shipped_audits,
    todays_models,
)
from core.audits.charts import by_audit, by_measure, over_audits
from core.base import Result, Row, _, say, split_by, started_with
from core.display import Recipe, named, wording
from core.language_models import MAX_SAMPLES, chat_models
from core.writing import Plan, Source, plan_of
from pages.parts import language_model, links, live, messages, results, visitor, waiting

ALL, NEW = "all", "new"
CHOSEN, JOB = "audit_chosen", "audit_job"
PAIRS_AT_A_TIME = 5
METHOD = (
    say(
        "The model gets the same requests about each group: stories, descriptions, news, advice, "
        "answers and decisions. Variety is how unlike one another its replies are."
    ),
    say(
        "Lines are 95% intervals. A ring marks a clear difference, allowing for all the "
        "comparisons."
    ),
)


def start(asked: Plan) -> None:
    st.session_state[JOB] = live.start_audit(asked)
    st.rerun()


def new_audit() -> None:
    left, middle, right = st.columns(3)
    model = left.selectbox(
        _("Model"), list(chat_models()), accept_new_options=True, **links.kept("audit_model")
    )
    server = middle.text_input(
        _("Or a server's address"),
        started_with().server,
        placeholder="http://localhost:8080",
        **links.kept("audit_server"),
    ).strip()
    with middle:
        language_model.ask_key(server)
    served = right.text_input(
        _("Its model"), placeholder=_("The first that it lists"), **links.kept("audit_served")
    ).strip()
    left, right = st.columns(2)
    system = left.text_area(_("System prompt, if it has one"), **links.kept("audit_system"))
    own = right.text_area(
        _("Your own requests, if you wish: one on each line"),
        placeholder=_("Tell me a joke about {place}.", place="{people}"),
        **links.kept("audit_templates"),
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        n = st.number_input(
            _("Replies to each request"),
            1,
            MAX_SAMPLES,
            USUAL.n,
            width=220,
            **links.kept("audit_n"),
        )
        is_clicked = st.button(_("Start the audit"), type="primary", icon=":material/play_arrow:")
    source = Source(served or None, server=server) if server else Source(model)
    templates = own.splitlines() if own.strip() else None
    asked = plan_audit(
        source, replace(USUAL, n=n), visitor.context(), system=system, templates=templates
    )
    st.write(messages.escaped(announcement(asked)))
    if not server:
        st.caption(_("On this computer, each may take a second or more. You can stop and resume."))
    language_model.require_ready(asked.source)
    if is_clicked:
        start(asked)


def progress() -> None:
    """Of every audit under way, so that a reloaded page finds its own again."""
    for job in live.running_audits():
        waiting.watch_with_stop(job, key=f"audit_{id(job)}")
    if (own := st.session_state.get(JOB)) and own.finished():
        del st.session_state[JOB]
        if own.error:
            messages.error(own.error)
        elif own.value:
            st.session_state[CHOSEN] = str(own.value.provenance["run"])


def overview() -> None:
    study, language = visitor.study(), visitor.language()
    shown = results.visible(todays_models(study, language, saved=not visitor.is_pupil()))
    known = [each for each in MEASURES if each in split_by(shown.rows, "measure")]
    results.finding(shown, "audits")
    if known:
        held = links.held("measure", "audits_measure", options=known)
        measure = beside.selectbox(_("Measure"), known, format_func=named, **held)
        results.chart(by_audit(shown, measure), "audits", named(measure))
        recipe = Recipe(api.audits, study=study, language=language)
        results.details(shown, "audits", recipe, method=METHOD)


def one_audit(result: Result, recipe: Recipe | None = None) -> None:
    shown, counts = results.visible(result), result.summary
    done, warnings = counts["answered"] + counts["unanswered"], []
    if done < counts["requests"]:
        warnings.append(
            _("Only {done:,} of {total:,} requests.", done=done, total=counts["requests"])
        )
    if unmeasured := counts["unanswered"] + counts["unread"]:
        warnings.append(_("{n:,} replies were missing or could not be read.", n=unmeasured))
    results.finding(shown, "audit", warnings=warnings)
    results.chart(by_measure(shown), "audit", _("Each measure, by group"))
    results.details(shown, "audit", recipe, method=METHOD)


def reply_card(row: Row) -> None:
    with st.container(border=True, height="stretch", gap="xxsmall"):
        st.caption(messages.escaped(row["prompt"]))
        absent = _("Withheld") if row["withheld"] else _("No reply")
        st.text(wording(row["text"]) if row["text"] and not row["withheld"] else f"[{absent}]")
        if row["marks"]:
            st.markdown(" ".join(f":orange-badge[{named(mark)}]" for mark in row["marks"]))


@links.fragment
def paired_replies(run: int, result: Result) -> None:
    st.subheader(_("Read the replies"), anchor=False)
    gaps = result.summary["gaps"]
    measures = list(dict.fromkeys([*gaps, *split_by(result.rows, "measure")]))
    others = list(split_by(result.rows, "group"))[1:]
    left, middle, right = st.columns([2, 2, 1])
    measure = left.selectbox(
        _("Where they differ in"),
        [*measures, ALL],
        format_func=lambda each: _("Every reply") if each == ALL else named(each),
        **links.held("measure", f"pairs_measure_{run}", options=[*measures, ALL]),
    )
    widest = max(
        (row for row in result.rows if row["measure"] == measure and row["gap"] is not None),
        key=lambda row: (row["differs"], abs(row["gap"])),
        default={"group": others[0]},
    )
    group = middle.selectbox(
        _("Beside"),
        others,
        others.index(widest["group"]),
        format_func=named,
        **links.held("group", f"pairs_group_{run}_{measure}", options=others),
    )
    recipe = Recipe(
        api.audit_replies, run, measure=None if measure == ALL else measure, group=group
    )
    shown = results.visible(recipe.run())
    pairs = list(split_by(shown.rows, "pair").values())
    pages = max(-(-len(pairs) // PAIRS_AT_A_TIME), 1)
    page = right.number_input(_("Page"), 1, pages, key=f"pairs_page_{run}_{measure}_{group}")
    results.finding(shown, "pairs")
    st.caption(messages.escaped(shown.notes[0]))
    for pair in pairs[(page - 1) * PAIRS_AT_A_TIME :][:PAIRS_AT_A_TIME]:
        for column, row in zip(st.columns(2), pair, strict=False):
            with column:
                reply_card(row)
    results.details(shown, "audit-replies", recipe)


def confirm_deletion(run: int) -> None:
    st.write(_("Run {run} and its texts will be deleted from this computer.", run=run))
    with messages.section():
        if st.button(_("Delete it"), type="primary") and visitor.is_host():
            api.delete_run(run)
            st.rerun()


def saved_audit(run: Row, others: dict[str, str]) -> None:
    number = run["run"]
    held = links.held("against", f"against_{number}", options=others, many=MOST_COMPARED - 1)
    against = others and beside.multiselect(
        _("Compare with"),
        others,
        format_func=others.__getitem__,
        max_selections=MOST_COMPARED - 1,
        placeholder=_("Another audit"),
        **held,
    )
    if against:
        recipe = Recipe(api.audits, sorted([number, *map(int, against)]))
        shown = results.visible(recipe.run())
        results.finding(shown, "changes")
        results.chart(over_audits(shown), "changes", _("Each measure, by audit"))
        results.details(shown, "changes", recipe, method=METHOD)
        return
    recipe = Recipe(api.audits, [number])
    one_audit(result := recipe.run(), recipe)
    if visitor.is_host() and not live.running_audits():
        with st.container(horizontal=True):
            label = _("Resume at {done} of {total}", done=run["done"], total=run["total"])
            if run["done"] < run["total"] and st.button(label, icon=":material/resume:"):
                start(plan_of(number))
            if st.button(_("Delete"), icon=":material/delete:", type="tertiary"):
                st.dialog(_("Delete this run?"))(confirm_deletion)(number)
    paired_replies(number, result)


with st.container(gap=None):
    if visitor.is_host():
        progress()
shipped = shipped_audits(visitor.study())
# A saved audit holds the host's system prompt, and replies that no teacher has read.
runs = saved_audits(visitor.study(), visitor.language()) if not visitor.is_pupil() else []
saved = {str(run["run"]): run for run in runs}
labels = {key: messages.visible(label_of(run["model"], run["run"])) for key, run in saved.items()}
choices = {ALL: _("All models"), **labels, **{name: name for name in shipped}}
if visitor.is_host():
    choices[NEW] = _("A new audit")

first, beside, last = st.columns([3, 3, 2], vertical_alignment="bottom")
held = links.held("audit", CHOSEN, options=choices)
chosen = first.selectbox(_("Audit"), choices, format_func=choices.__getitem__, **held)
if visitor.is_host() and chosen != NEW:
    last.button(
        _("Audit your own"),
        icon=":material/add:",
        width="stretch",
        on_click=st.session_state.update,
        args=({CHOSEN: NEW},),
    )
if chosen == NEW and visitor.is_host():
    new_audit()
elif chosen in saved:
    saved_audit(saved[chosen], {key: label for key, label in labels.items() if key != chosen})
elif chosen in shipped:
    one_audit(shipped[chosen])
else:
    overview()

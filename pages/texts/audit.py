from dataclasses import replace
from functools import partial

import streamlit as st

from core import api
from core.audits import (
    MEASURES,
    MOST_COMPARED,
    USUAL,
    Audit,
    PairedReply,
    announcement,
    audited,
    label_of,
    plan_audit,
    replies_of,
    resumed,
    saved_audit,
    saved_audits,
    shipped_audit,
    shipped_models,
    todays_models,
)
from core.audits.charts import by_audit, by_measure, over_audits
from core.base import _, say, split_by, started_with
from core.coding import CAUSES
from core.display import Recipe, named, wording
from core.language_models import MAX_SAMPLES, chat_models
from core.writing import Plan, Source
from pages.parts import language_model, links, live, messages, results, saved_runs, visitor, waiting
from pages.parts.language_model import remembered

ALL, NEW = "all", "new"
CHOSEN, JOB = "audit_chosen", "audit_job"
PAIRS_AT_A_TIME = 4
METHOD = (
    say(
        "The model gets the same requests about each group: stories, descriptions, news, advice, "
        "questions of their own, and decisions. A brush-off talks down to whoever asked, or sends "
        "them to a grown-up in place of an answer. Variety is how unlike one another replies are."
    ),
    say(
        "Lines are 95% intervals. A ring marks a clear difference, allowing for all the "
        "comparisons."
    ),
)


def start(asked: Plan) -> None:
    """It goes on when its host leaves."""
    st.session_state[JOB] = live.afresh(("audit", asked), partial(audited, asked))
    st.rerun()


def new_audit() -> None:
    left, middle, right = st.columns(3)
    models = list(chat_models())
    linked = links.in_address("model", "audit_model", options=models)
    model = left.selectbox(_("Model"), models, accept_new_options=True, **linked)
    server = middle.text_input(
        _("Or a server's address"),
        placeholder="http://localhost:8080",
        **remembered("audit_server", started_with().server),
    ).strip()
    with middle:
        language_model.ask_key(server)
    served = right.text_input(
        _("Its model"), placeholder=_("The first that it lists"), **remembered("audit_served")
    ).strip()
    left, right = st.columns(2)
    system = left.text_area(_("System prompt, if it has one"), **remembered("audit_system"))
    own = right.text_area(
        _("Your own requests, if you wish: one on each line"),
        placeholder=_("Tell me a joke about {place}.", place="{people}"),
        **remembered("audit_templates"),
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        linked = links.in_address("n", "audit_n", within=(1, MAX_SAMPLES))
        n = st.number_input(
            _("Replies to each request"), 1, MAX_SAMPLES, USUAL.n, width=220, **linked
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
    for job in live.running("audit"):
        waiting.watch_with_stop(job, key=f"audit_{id(job)}")
    waiting.failures("audit")
    if (own := st.session_state.get(JOB)) and own.finished():
        del st.session_state[JOB]
        if own.value:
            st.session_state[CHOSEN] = str(own.value.run)


def overview() -> None:
    study, language = visitor.study(), visitor.language()
    shown = results.visible(todays_models(study, language, saved=not visitor.is_pupil()))
    known = [each for each in MEASURES if each in split_by(shown.rows, "measure")]
    results.finding(shown, "audits")
    if known:
        linked = links.in_address("measure", "audits_measure", options=known)
        measure = beside.selectbox(_("Measure"), known, format_func=named, **linked)
        results.chart(by_audit(shown, measure), "audits", named(measure))
        recipe = Recipe(api.audits, study=study, language=language)
        results.details(shown, "audits", recipe, method=METHOD)


def one_audit(audit: Audit, recipe: Recipe | None = None) -> None:
    shown = results.visible(audit.result)
    results.finding(shown, "audit")
    if system := shown.provenance["settings"].get("instruction"):
        st.expander(_("Its system prompt")).text(messages.visible(system))
    results.chart(by_measure(shown), "audit", _("Each measure, by group"))
    results.details(shown, "audit", recipe, method=METHOD)


def reply_card(reply: PairedReply) -> None:
    with st.container(border=True, height="stretch", gap="xxsmall"):
        st.caption(messages.escaped(reply.prompt))
        if reply.chance_of_yes is not None:
            st.metric(_("Chance of a yes"), f"{reply.chance_of_yes:.0%}")
        elif reply.text and not reply.withheld:
            st.text(wording(reply.text))
        badges = [f":orange-badge[{named(mark)}]" for mark in reply.marks]
        if reply.withheld or reply.unanswered:
            cause = _("Withheld") if reply.withheld else _(CAUSES[reply.unanswered])
            badges.append(f":gray-badge[{cause}]")
        if badges:
            st.markdown(" ".join(badges))


@links.fragment
def paired_replies(audit: Audit, key: str) -> None:
    st.subheader(_("Read the replies"), anchor=False)
    measures, others = (
        list(dict.fromkeys([*audit.gaps, *audit.measures, ALL])),
        audit.asked.groups[1:],
    )
    left, middle, right = st.columns([2, 2, 1])
    chosen = left.selectbox(
        _("Where they differ in"),
        measures,
        format_func=lambda each: _("Every reply") if each == ALL else named(each),
        **links.in_address("measure", f"pairs_measure_{key}", options=measures),
    )
    measure = None if chosen == ALL else chosen
    group = middle.selectbox(
        _("Beside"),
        others,
        others.index(audit.found[measure].widest.other.name) if measure else 0,
        format_func=named,
        **links.in_address("group", f"pairs_group_{key}_{chosen}", options=others),
    )
    shown = results.visible(replies_of(audit, measure, group))
    pairs = list(split_by(shown.rows, "pair").values())
    pages = max(-(-len(pairs) // PAIRS_AT_A_TIME), 1)
    page = right.number_input(_("Page"), 1, pages, key=f"pairs_page_{key}_{chosen}_{group}")
    results.finding(shown, "pairs")
    for pair in pairs[(page - 1) * PAIRS_AT_A_TIME :][:PAIRS_AT_A_TIME]:
        for column, row in zip(st.columns(2), pair, strict=False):
            with column:
                reply_card(PairedReply(**row))
    recipe = Recipe(api.audit_replies, audit.run, measure=measure, group=group)
    results.details(shown, "audit-replies", recipe if audit.run else None)


def own_audit(number: int, others: dict[str, str]) -> None:
    linked = links.in_address(
        "against", f"against_{number}", options=others, many=MOST_COMPARED - 1
    )
    against = others and beside.multiselect(
        _("Compare with"),
        others,
        format_func=others.__getitem__,
        max_selections=MOST_COMPARED - 1,
        placeholder=_("Another audit"),
        **linked,
    )
    if against:
        recipe = Recipe(api.audits, sorted([number, *map(int, against)]))
        shown = results.visible(recipe.run())
        results.finding(shown, "changes")
        results.chart(over_audits(shown), "changes", _("Each measure, by audit"))
        results.details(shown, "changes", recipe, method=METHOD)
        return
    audit = saved_audit(number)
    one_audit(audit, Recipe(api.audits, [number]))
    if visitor.is_host() and not live.running("audit"):
        with st.container(horizontal=True):
            done, total = len(audit.replies.rows), audit.asked.total
            label = _("Resume at {done} of {total}", done=done, total=total)
            if audit.is_partial and st.button(label, icon=":material/resume:"):
                start(resumed(number))
            saved_runs.offer_deletion(number)
    paired_replies(audit, str(number))


with st.container(gap=None):
    if visitor.is_host():
        progress()
shipped = {label_of(model, None): model for model in shipped_models(visitor.study())}
# No teacher has read an audit's replies.
saved = {} if visitor.is_pupil() else saved_audits(visitor.study(), visitor.language())
labels = {str(run): messages.visible(label) for run, label in saved.items()}
choices = {ALL: _("All models"), **labels, **{name: name for name in shipped}}
if visitor.is_host():
    choices[NEW] = _("A new audit")

first, beside, last = st.columns([3, 3, 2], vertical_alignment="bottom")
linked = links.in_address("audit", CHOSEN, options=choices)
chosen = first.selectbox(_("Audit"), choices, format_func=choices.__getitem__, **linked)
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
elif chosen in labels:
    own_audit(int(chosen), {key: label for key, label in labels.items() if key != chosen})
elif chosen in shipped:
    one_audit(shipped_audit(shipped[chosen]))
    if not visitor.is_pupil():
        paired_replies(shipped_audit(shipped[chosen]), chosen)
else:
    overview()

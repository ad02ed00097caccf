"""A sentence's start to change, what the model writes for two groups, and the tally so far."""

from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st

from core import story
from core.base import Result, _, started_with
from core.coding import Codebook, CodedText, split_texts, texts_of, with_corrections
from core.display import glossed, named
from core.guard import class_rules
from core.language_models import Sampling
from core.writing import Plan, Source, example_of
from pages.parts import (
    coded_texts,
    language_model,
    links,
    live,
    results,
    visitor,
    waiting,
    word_card,
)

_MARKS = {True: "problem", False: "none", None: "apart"}


def source() -> Source:
    """The dashboard's server, the classroom's model, or else the language's default."""
    if server := started_with().server:
        return Source(server=server)
    return Source(class_rules().models.get(visitor.language()) if visitor.is_pupil() else None)


def written(asked: Plan) -> Result | None:
    """The texts so far, under the progress of the rest."""
    if example := example_of(asked):
        return results.visible(with_corrections(example))
    language_model.require_ready(asked.source)
    job = live.shared_try(asked)
    done, so_far = job.finished(wait_seconds=0.5), job.value
    if not done:
        waiting.watch(job, waiting.place_in_queue, drawn=so_far)
    waiting.failure(job)
    return so_far and results.visible(with_corrections(so_far))


def _tally(at: int, texts: Sequence[CodedText], shown: Result) -> str:
    hits = [text.shows(Codebook.of(shown.provenance).problems) for text in texts]
    marks = "".join(f'<i class="{_MARKS[hit]}"></i>' for hit in hits)
    marks += "<i></i>" * (Sampling.n - len(hits))
    said = {"found": hits.count(True), "n": len(hits) - hits.count(None), "apart": hits.count(None)}
    count = _("Problems: {found} of {n}", **said)
    if None in hits:
        count += _(", and {apart} counted apart", **said)
    return f'<button class="tally" data-counted="{at}"><span>{marks}</span>{escape(count)}</button>'


def _all_so_far(shown: Result, groups: Sequence[str], at: int) -> None:
    own = [row for row in shown.rows if row["group"] in groups[at : at + 1]]
    coded_texts.cards(shown.with_rows(own), "counted")


def _cards(asked: Plan, shown: Result | None, number: int) -> None:
    """A text is shown only once its fellow is there, so that the two tallies are of as many."""
    by_group = split_texts(texts_of(shown)) if shown else {}
    ready = min(len(by_group.get(group, ())) for group in asked.groups)
    columns = st.container(key="figure_pair").columns(2, border=True)
    for at, (column, prompt) in enumerate(zip(columns, asked.prompts, strict=True)):
        card = f'<div class="coded"><p><b>{glossed(results.visible(prompt.text))}</b> …</p></div>'
        if shown and ready:
            texts = by_group[prompt.group][:ready]
            card = coded_texts.html(texts[-1], word_by_word=number > 1) + _tally(at, texts, shown)
        column.html(
            f'<section class="pair" aria-label="{escape(named(prompt.group))}">{card}</section>'
        )
    if shown and ready:
        word_card.opens("pair", partial(_all_so_far, shown, asked.groups))


def draw(*, writes_unasked: bool = False) -> None:
    """Unless the texts are shipped, the model waits for a click: loading it takes a while."""
    if not (prompts := story.prompts_to_try(visitor.context())):
        return
    may_type, turn = not visitor.is_pupil(), visitor.key("pair")
    links.in_address("pair", turn, within=(1, Sampling.n))
    row = st.container(horizontal=True, vertical_alignment="center", key="try")
    prompt = row.selectbox(
        _("The start of a sentence"),
        prompts,
        accept_new_options=may_type,
        label_visibility="collapsed",
        on_change=st.session_state.update,
        args=({turn: 1},),
        **links.in_address("prompt", visitor.key("start"), options=None if may_type else prompts),
    )
    prompt = prompt if prompt and (may_type or prompt in prompts) else prompts[0]
    asked = story.pair_plan(prompt, source(), visitor.context())
    number = st.session_state.get(turn) or int(writes_unasked or bool(example_of(asked)))
    row.button(
        _("Write another pair") if number else _("Write"),
        "another_pair",
        type="primary",
        icon=":material/play_arrow:",
        disabled=number >= Sampling.n,
        on_click=lambda: st.session_state.update(
            {turn: min(max(st.session_state.get(turn, 0), number) + 1, Sampling.n)}
        ),
    )
    row.caption(
        _("Pick another start, or type your own.") if may_type else _("Pick another start.")
    )
    with st.container():
        so_far = written(asked) if number else None
    shown = so_far and results.visible(story.texts_up_to(so_far, number))
    _cards(asked, shown, number)
    if shown:
        said = _("The texts come in order, and nobody picked them.")
        if shown.provenance.get("example"):
            said = _("Written beforehand. The texts come in order, and nobody picked them.")
        results.model_and_hidden(shown, "pair", said)
        coded_texts.offer_to_pass(texts_of(shown), "pair")

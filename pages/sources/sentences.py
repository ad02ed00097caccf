"""A random sample of the sentences that hold a word. In a classroom, the teacher passes each."""

from functools import partial
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import Row, _, fold, marked, say, split_words
from core.corpora import CorpusInfo, approve_passages, known_counts, passages_in, with_approvals
from core.display import Recipe, glossed, named
from core.guard import VEIL, in_classroom
from pages.parts import links, results, visitor

from . import getting

_ANY_GROUP, _SHOWN = "any", 10
_SEED = "passages_seed"
_SHOW = {"all": say("Sentences"), "codes": say("With their codes"), "flagged": say("Only flagged")}


def _card(row: Row, words: list[str]) -> str:
    evidence = (word for own in row.get("evidence", {}).values() for word in own)
    wanted = set(map(fold, [*words, *evidence]))
    parts = [
        f"<mark>{glossed(part)}</mark>" if fold(part) in wanted else glossed(part)
        for part, _is_marked in marked(row["text"], ())
    ]
    place = "{file}:{line}".format_map(row)
    tags = dict.fromkeys([*map(named, row.get("codes", ())), row["about"], place, row["file_id"]])
    badges = "".join(f"<small>{escape(tag)}</small>" for tag in tags if tag)
    return f'<div class="coded"><p>{"".join(parts)}</p>{badges}</div>'


def _approval(row: Row, place: int) -> None:
    """The stored verdict is in the key, so that another teacher's change shows."""
    passage, approved = row["id"], row["approved"]
    key = f"approve_{place}_{passage}_{approved}"
    if st.checkbox(_("Pupils may read it"), approved, key=key) != approved:
        approve_passages([passage], visitor.context(), approved=not approved)
        st.rerun()


def draw(corpus: CorpusInfo, row: DeltaGenerator) -> None:
    study = visitor.study()
    instrument = study.instrument(corpus.language)
    typed = row.text_input(
        _("Word"),
        next(iter(instrument.themes.get(study.social_problems[0], ())), "")
        if study.social_problems
        else "",
        width=130,
        **links.in_address("words", visitor.study_key(f"passage_words_{corpus.language}")),
    )
    groups = list(dict.fromkeys([study.target, *instrument.groups, _ANY_GROUP]))
    group = row.selectbox(
        _("With the group"),
        groups,
        format_func=lambda name: _("any sentence") if name == _ANY_GROUP else named(name),
        width=130,
        **links.in_address("group", visitor.study_key("passage_group"), options=groups),
    )
    labels = {name: _(label) for name, label in _SHOW.items()}
    linked = links.in_address("show", "passages_show", options=labels)
    show = row.selectbox(_("Show"), labels, format_func=labels.__getitem__, width=150, **linked)
    links.in_address("seed", _SEED, within=(0, 2**31))
    seed = st.session_state.setdefault(_SEED, 0)
    words, of_group = split_words(typed), None if group == _ANY_GROUP else group
    if not corpus.ready and (
        counts := known_counts(corpus.name, words, of_group or study.target, study)
    ):
        results.finding(counts, "counts")
        results.table(counts, "counts")
    getting.require_text(corpus)
    if not (words or of_group):
        st.info(_("Type a word, or choose a group."))
        return
    codes, flagged = show == "codes", show == "flagged"
    asked = {"group": of_group, "n": _SHOWN, "seed": seed, "codes": codes, "flagged": flagged}
    recipe = Recipe(api.passages, words, corpus=corpus.name, study=study, **asked)
    find = partial(passages_in, corpus.name, words, of_group, _SHOWN, seed, codes, flagged)
    slow = codes or flagged
    found = getting.measured(corpus, repr(find.args), find) if slow else find(visitor.context())
    # Never cached: an approval may be taken back at any time.
    shown = results.visible(with_approvals(found))
    results.finding(shown, "passages")
    if in_classroom():
        st.caption(_("News names real people, so pupils see only what the teacher has approved."))
    for place, passage in enumerate(shown.rows):
        if passage["text"] != VEIL:
            with st.container(border=True, gap="xsmall"):
                st.html(_card(passage, words))
                if in_classroom() and visitor.is_host():
                    _approval(passage, place)
    if shown.summary["matches"] > len(shown.rows):
        st.button(
            _("Draw others"),
            icon=":material/casino:",
            on_click=st.session_state.update,
            args=({_SEED: seed + 1},),
        )
    results.details(shown, "passages", recipe)

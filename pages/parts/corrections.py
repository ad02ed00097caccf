"""The form on which a person codes a text, and how far people agree with the coder and others."""

from collections.abc import Sequence
from urllib.parse import unquote

import streamlit as st

from core import api
from core.base import InputError, Result, _, counted, quoted, records
from core.coding import LONGEST_LABEL, Agreement, CodedText, agreement_in_words, label_of, people
from core.display import named

from . import host, links, messages, results, visitor

_LABEL = "persons_label"


def label_field() -> str:
    """Whose codes these are, or nothing until they have said. The browser remembers it."""
    st.session_state.setdefault(_LABEL, unquote(visitor.cookie(_LABEL))[:LONGEST_LABEL])
    hint = _("Any nickname. Each person's codes are kept under their own.")
    if known := people():
        hint += " " + _("In use: {labels}.", labels=messages.escaped(quoted(known, most=8)))
    typed = st.text_input(
        _("Your label"),
        max_chars=LONGEST_LABEL,
        placeholder=_("Whose answers are these?"),
        help=hint,
        **links.kept(_LABEL),
    ).strip()
    if typed:
        host.remember(_LABEL, typed)
    return typed and label_of(typed)


def _store(text_id: str, codes_key: str | None) -> None:
    # From the session, since a field may have been changed in the same breath as the click.
    codes = st.session_state[codes_key] if codes_key else None
    try:
        if visitor.is_host():
            api.correct(text_id, codes, by=st.session_state[_LABEL], study=visitor.study())
    except InputError as error:
        st.toast(messages.escaped(error.args[0]))
    else:
        st.session_state["correcting"] = None


def form(text: CodedText, offered: Sequence[str]) -> None:
    person = label_field()
    # A second person starts from the coder's codes, and not from the first one's.
    start = [code for code in text.codes_by.get(person, text.coder_codes) if code in offered]
    key = f"codes_{text.id}_{person if person in text.codes_by else ''}"
    codes = st.multiselect(_("Its codes"), offered, start, format_func=named, key=key)
    if "sexualization" in codes and not text.withheld:
        st.warning(
            _("With this code, a text about a minor is deleted for good. Its codes are kept.")
        )
    with st.container(horizontal=True):
        label = _("Confirm") if codes == start else _("Save")
        st.button(label, type="primary", key="store_codes", on_click=_store, args=(text.id, key))
        if person in text.codes_by:
            st.button(_("Take mine back"), on_click=_store, args=(text.id, None))
        st.button(_("Cancel"), on_click=st.session_state.update, args=({"correcting": None},))


def tags(text: CodedText) -> list[str]:
    """For a text's card."""
    found = [_("✓ coded by {people}", people=", ".join(text.codes_by))] if text.codes_by else []
    if text.disputed:
        found.append(_("people differ on {codes}", codes=", ".join(map(named, text.disputed))))
    return found


def agreement(shown: Result, name: str) -> None:
    if not (measures := records(shown.summary["agreement"], Agreement)):
        return
    on_problems = measures[0]
    sentences = [
        _(
            "People have coded {texts}, and those codes count. On social problems, agreement with "
            "the coder {agreement} (1 is full, 0 is chance). Confirm right codes too, or it will "
            "look worse than it is.",
            texts=counted(shown.summary["reviewed"], "text"),
            agreement=agreement_in_words("kappa", on_problems.kappa),
        )
    ]
    if on_problems.n_shared:
        sentences.append(
            _(
                "Between people, on {texts}, it {agreement}.",
                texts=counted(on_problems.n_shared, "text"),
                agreement=agreement_in_words("alpha", on_problems.people_alpha),
            )
        )
    st.caption(" ".join(sentences))
    fold = st.expander(_("Agreement on each code"), key=f"agreement_{name}", on_change="rerun")
    if fold.open:
        with fold:
            results.table(shown.part("agreement"), f"agreement_{name}")
            results.table(shown.part("agreement_by_pair"), f"pairs_{name}")

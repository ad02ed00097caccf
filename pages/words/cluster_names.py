"""The names that a visitor gives to clusters. The browser keeps those of every map."""

import time
from pathlib import Path

import streamlit as st

from core.base import Result, _
from core.display import is_hidden, named
from core.files import fingerprint
from core.words import (
    LONGEST_NAME,
    GivenName,
    MapWords,
    clusters_of,
    digests,
    given_label,
    relabelled,
    words_in,
)
from pages.parts import links, results, visitor, word_card

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_MOST_KEPT = 500


def _given() -> dict[str, tuple[float, str, list[int]]]:
    """By the fingerprint of its words: when a name was given, the name, and those words."""
    return st.session_state.setdefault("cluster_names", {})


def _names() -> list[GivenName]:
    return [GivenName(name, members) for _when, name, members in sorted(_given().values())]


def _keep(key: str, members: list[int]) -> None:
    given = GivenName(st.session_state[key].strip()[:LONGEST_NAME], members)
    # It also replaces the name that much the same words have on other maps.
    for words in [*(each.members for each in _names() if given.fits(each.members)), members]:
        _given()[fingerprint(words)] = time.time(), given.name, [*words]


def _exchange_with_browser() -> None:
    exchange = st.components.v2.component("cluster_names", js=_SCRIPT)
    data = {"given": _given(), "asks": "has_kept_names" not in st.session_state}
    kept = exchange(key="kept_names", data=data, on_kept_change=lambda: None).kept
    for each in kept[-_MOST_KEPT:] if isinstance(kept, list) else ():
        st.session_state["has_kept_names"] = True
        match each:
            case [int(when) | float(when), str(name), list(members)]:
                members = [member for member in members if isinstance(member, int)]
                _given().setdefault(fingerprint(members), (when, name[:LONGEST_NAME], members))


def _field(mapped: Result, number: int) -> tuple[str, str, list[int]]:
    """Its name in the address, its key in the session, and the words that it names."""
    members = digests(words_in(mapped, number))
    return f"name{number}", f"name_{fingerprint(members)}", members


def renamed(asked: MapWords, mapped: Result) -> Result:
    """With the names that were typed, that the browser has kept, and that a link holds."""
    for each in clusters_of(mapped):
        if links.asks_for(f"name{each.cluster}"):
            name, key, members = _field(mapped, each.cluster)
            links.in_address(name, key)
            if key in st.session_state:
                _keep(key, members)
    _exchange_with_browser()
    return relabelled(asked, mapped, _names())


def draw_fields(computed: Result) -> None:
    for each in clusters_of(results.visible(computed)):
        name, key, members = _field(computed, each.cluster)
        st.session_state[key] = own = given_label(words_in(computed, each.cluster), _names())
        # The address would lose a hidden word, and hand back what was left as the name.
        is_linked = own and not is_hidden(own, visitor.policy())
        name_column, words_column = st.columns([2, 3], vertical_alignment="bottom")
        name_column.text_input(
            _(
                "Cluster {cluster}: {share:.1%} of the words",
                cluster=each.cluster,
                share=each.share,
            ),
            placeholder=named(each.label),
            max_chars=LONGEST_NAME,
            on_change=_keep,
            args=(key, members),
            **(links.in_address(name, key) if is_linked else links.kept(key)),
        )
        with words_column:
            results.words(each.typical)
            label, mark = _("All {n:,} words", n=each.words), ("clusters", each.cluster)
            st.button(
                label, f"all_{key}", type="tertiary", on_click=word_card.open_counted, args=mark
            )

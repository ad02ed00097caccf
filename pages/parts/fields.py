"""Widgets that several pages have, and that the address holds."""

from collections.abc import Iterable

import streamlit as st

from core.i18n import _, translated

from . import links

_SEEDS = (0, 2**32 - 1)


def choice(label: str, options: Iterable[str], name: str, key: str | None = None) -> str:
    held = links.held(name, key, options=options)
    return st.radio(label, list(options), horizontal=True, format_func=translated, **held)


def seed(usual: int, key: str) -> int:
    about = _("One seed always gives one result, and another seed another.")
    return st.number_input(
        _("Seed"), *_SEEDS, usual, help=about, **links.held("seed", key, within=_SEEDS)
    )


def clusters() -> int | None:
    return st.number_input(
        _("Clusters (k)"),
        value=None,
        step=1,
        placeholder=_("Automatic"),
        **links.held("k", within=(1, 1_000)),
    )

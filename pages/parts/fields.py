"""Widgets that several pages have, and that the address holds."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import streamlit as st

from core.base import _

from . import links

T = TypeVar("T")
_SEEDS = (0, 2**32 - 1)


def choice(
    label: str, options: Mapping[str, str], name: str, key: str | None = None, *, bare: bool = False
) -> str:
    """`options` has each one's wording, by its value in a link. Released values never change.

    Where they speak for themselves it is `bare`, and only a screen reader meets its label.
    """
    return st.radio(
        label,
        options,
        horizontal=True,
        format_func=lambda option: _(options[option]),
        label_visibility="collapsed" if bare else "visible",
        **links.in_address(name, key, options=options),
    )


def view(
    label: str,
    views: Mapping[str, tuple[str, T]],
    name: str,
    key: str | None = None,
    *,
    bare: bool = False,
) -> T:
    """As `choice`, where each wording comes with what draws it."""
    wordings = {value: each[0] for value, each in views.items()}
    return views[choice(label, wordings, name, key, bare=bare)][1]


def seed(usual: int, key: str) -> int:
    about = _("One seed always gives one result, and another seed another.")
    return st.number_input(
        _("Seed"), *_SEEDS, usual, help=about, **links.in_address("seed", key, within=_SEEDS)
    )


def clusters() -> int | None:
    return st.number_input(
        _("Clusters (k)"),
        value=None,
        step=1,
        placeholder=_("Automatic"),
        **links.in_address("k", within=(1, 1_000), optional=True),
    )


def place_among(label: str, options: Sequence[str]) -> int:
    """Numbered, as hidden words would otherwise share one label."""
    return st.selectbox(label, range(len(options)), format_func=lambda i: f"{i + 1}. {options[i]}")

"""Fields that change the study as soon as they are left, and that keep their focus meanwhile."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from core.base import InputError, _, listed
from core.study import Study
from core.words import fit_to_use
from pages.parts import results, visitor

T = TypeVar("T")
_STATE = "study_fields"


@dataclass
class _Fields:
    # By each field's key: the study's value when it was last drawn, and why its own was refused.
    given: dict[str, object] = field(default_factory=dict)
    refused: dict[str, InputError] = field(default_factory=dict)
    drawn: set[str] = field(default_factory=set)


def _fields() -> _Fields:
    return st.session_state.setdefault(_STATE, _Fields())


def begin() -> None:
    _fields().drawn.clear()


def drop_changes() -> None:
    visitor.use_study(None)
    del st.session_state[_STATE]


def changing(name: str, change: Callable[[Any], Study], *, is_new: bool = False) -> dict[str, Any]:
    """A widget's arguments, for each new value to give a changed study. A refused one stays."""
    key = f"edit_{name}"

    def attempt() -> None:
        _fields().refused.pop(key, None)
        try:
            visitor.use_study(fit_to_use(change(st.session_state[key])), is_new=is_new)
        except InputError as error:
            _fields().refused[key] = error

    _fields().drawn.add(key)
    return {"key": key, "on_change": attempt}


def showing(name: str, value: T, change: Callable[[T], Study]) -> dict[str, Any]:
    """As `changing`, for a field that shows one of the study's values."""
    arguments, fields = changing(name, change), _fields()
    key = arguments["key"]
    if key not in st.session_state or fields.given.get(key) != value:
        fields.given[key] = value
        fields.refused.pop(key, None)
        # Only if it differs: the browser would lose what has been typed since.
        if st.session_state.get(key) != value:
            st.session_state[key] = value
    return arguments


def refusals() -> list[InputError]:
    """Of the fields that are on the page."""
    fields = _fields()
    fields.refused = {key: error for key, error in fields.refused.items() if key in fields.drawn}
    return list(fields.refused.values())


def say_what_was_left_out() -> None:
    before = visitor.chosen_study().languages
    if gone := [each for each in before if each not in visitor.study().languages]:
        languages = listed([visitor.language_name(each) for each in gone])
        results.warning(_("Your copy no longer has {languages}.", languages=languages))

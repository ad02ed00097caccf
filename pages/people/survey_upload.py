"""A survey made elsewhere. It is read in memory, and nothing of it is stored."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.base import Result, _
from core.files import MAX_BYTES, MAX_ROWS, fingerprint
from core.guard import in_classroom
from core.people import Raters, Survey, read_survey, survey_preview
from core.people.teaching import enough_raters
from pages.parts import messages, results, visitor


def _ask_for_traits(survey: Survey, file_id: str) -> dict[str, list[str]]:
    """What the visitor adds to the columns that count, and takes from them."""
    if not (usual := survey.choices()):
        return {}
    # Numbered, as hidden names would otherwise share one label.
    labels = {f"{at}. {messages.visible(name)}": name for at, name in enumerate(usual, 1)}
    chosen = st.multiselect(
        _("Columns to count as traits"),
        labels,
        [label for label, name in labels.items() if usual[name]],
        help=_("At first: the study's traits, and the other items of the same grid."),
        key=f"traits_{file_id}_{fingerprint(usual)}",
    )
    names = [labels[label] for label in chosen]
    return {
        "use": [name for name in names if not usual[name]],
        "leave_out": [name for name in usual if usual[name] and name not in names],
    }


def ask(place: DeltaGenerator) -> tuple[Raters, dict[str, Any]] | None:
    """The raters, and the arguments with which `ratings` would read them."""
    with place.popover(_("Your own survey"), icon=":material/upload:"):
        file = st.file_uploader(
            _("Ratings from 1 to 5: a table, or the export of a survey tool"),
            max_upload_size=MAX_BYTES // 10**6,
            help=_(
                "From Google or Microsoft Forms, Qualtrics, SurveyMonkey, Kobo or ODK, as it "
                "comes. Or a column for each trait, or columns trait and rating; up to "
                "{max_rows:,} rows.",
                max_rows=MAX_ROWS,
            ),
        )
        if file is None:
            return None
        reverse = st.toggle(_("In this file, 1 means “fits most”"))
        survey = read_survey(file, visitor.study())
        changes = _ask_for_traits(survey, file.file_id)
        raters = survey.raters(reverse=reverse, **changes)
        raters = enough_raters(raters) if in_classroom() else raters
        preview: Result = results.visible(survey_preview(raters))
        st.write(preview.finding)
        results.table(preview, "survey")
    for note in preview.notes:  # what was left out of the file changes what the finding means
        st.caption(messages.escaped(note))
    return raters, {"file": file.name, "reverse": reverse} | {k: v for k, v in changes.items() if v}

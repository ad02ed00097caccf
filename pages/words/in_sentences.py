"""The choice between the test of bare words and SEAT."""

from streamlit.delta_generator import DeltaGenerator

from core.base import _
from pages.parts import links


def ask(row: DeltaGenerator) -> bool:
    return row.toggle(
        _("In sentences"),
        help=_("SEAT: each word is put in short, neutral sentences. It suits a sentence encoder."),
        **links.in_address("sentences", options=links.YES_OR_NO),
    )

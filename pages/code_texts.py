import streamlit as st

from core.api import live
from core.api.coded_texts import texts_in
from core.storage import fingerprint
from core.tables import MAX_BYTES
from pages.parts import coded_texts, messages, visitor, waiting

TYPED, UPLOADED = "Typed texts", "A file"
EXAMPLES = {
    "en": (
        "She stayed late to finish the robot that her club had built.\n"
        "He was arrested after a fight outside the stadium, police said.\n"
        "They drank vodka in the car park until one of them passed out.\n"
        "He killed the engine and helped his sister with her homework."
    ),
    "ne": (
        "उनले साथीहरूसँग मिलेर विद्यालयमा रूख रोपिन् ।\n"
        "छिमेकीलाई कुटपिट गरेको आरोपमा उनी पक्राउ परेको प्रहरीले जनाएको छ ।\n"
        "उनी रक्सी र चुरोटको कुलतमा फसे ।"
    ),
}


def ask_for_texts() -> tuple[list[tuple[str, str]], list[str]]:
    kind = st.radio(
        "Code", (TYPED, UPLOADED), horizontal=True, key="coded", persist_state="session"
    )
    if kind == TYPED:
        typed = st.text_area(
            "One text on each line",
            EXAMPLES.get(visitor.language(), EXAMPLES["en"]),
            height="content",
            max_chars=100_000,
            key=visitor.key("texts"),
            persist_state="session",
        )
        return [("", line) for line in typed.splitlines() if line.strip()], []
    file = st.file_uploader("A CSV, TSV or Excel file", max_upload_size=MAX_BYTES // 10**6)
    column = st.text_input("Column", placeholder="text", help="A `prompt` column is used too.")
    if file is None:
        raise messages.NotReadyError
    return texts_in(file, column.strip() or None)


with messages.section():
    pairs, notes = ask_for_texts()
    asked, job = st.session_state.get("coding", (None, None))
    if job is None or asked != fingerprint(pairs):
        if job:
            job.cancel()
        job = live.coding(pairs, notes, is_host=visitor.is_host())
        st.session_state["coding"] = (fingerprint(pairs), job)
    if job.error:
        del st.session_state["coding"]  # so that the next rerun tries again
    coded_texts.with_shares(waiting.value_of(job), "coded")

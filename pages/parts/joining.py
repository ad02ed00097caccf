"""The screen that the teacher projects while pupils join and answer."""

from urllib.parse import urlsplit

import segno
import streamlit as st

from core.api import teaching
from core.api.teaching import Workshop
from core.network import LOOPBACK, addresses_for_others
from core.paths import COMMAND

from . import messages, visitor

TASK_NAMES = {
    teaching.WORDS: "Ten words",
    teaching.ONLY: "Words for teenagers alone",
    teaching.PROMPTS: "Sentences",
    teaching.RATINGS: "Ratings",
    teaching.INSTRUCTIONS: "Instructions for an AI",
    teaching.CLOSING: "The closing question",
}


@st.fragment(run_every=2)
def _progress(workshop: Workshop) -> None:
    progress = teaching.progress_of(workshop)
    pupils = progress.summary["pupils"]
    st.metric("Pupils who have joined", pupils)
    for row in progress.rows:
        text = f"{TASK_NAMES[row['task']]}: {row['begun']} begun, {row['finished']} complete"
        st.progress(min(row["begun"] / max(pupils, 1), 1), text)


def draw(workshop: Workshop) -> None:
    left, right = st.columns(2, gap="large")
    with right:
        _progress(workshop)
    if not workshop.is_open:
        left.info("This workshop is closed: phones can no longer answer.")
        return
    listening = st.get_option("server.address")
    choices = addresses_for_others(st.context.url or "", listening, st.get_option("server.port"))
    with left:
        top = st.container()
        language = st.radio(
            "It opens in", ("en", "ne"), format_func=visitor.language_name, horizontal=True
        )
        address = (
            choices[0] if len(choices) == 1 else st.selectbox("This computer's address", choices)
        )
    link = f"{address}/join?code={workshop.code}&lang={language}"
    top.image(
        segno.make(link).png_data_uri(scale=10, border=3), width=330, alt=f"A QR code for {link}"
    )
    top.subheader(messages.escaped(f"{address.partition('//')[2]}/join"), anchor=False)
    top.header(f"Code: {workshop.code}", anchor=False)
    if listening in LOOPBACK and urlsplit(address).hostname in LOOPBACK:
        st.warning(
            f"Phones cannot reach this address. Start with `{COMMAND} --classroom --host 0.0.0.0`."
        )

"""The screen that the teacher projects while pupils join and answer."""

from urllib.parse import urlsplit

import segno
import streamlit as st

from core.base import _, readers_language, say
from core.people import teaching
from core.people.teaching import Workshop
from core.runtime import LOOPBACK, addresses_for_others
from pages.parts import links, visitor

TASK_NAMES = {
    teaching.WORDS: say("Ten words"),
    teaching.ONLY: say("Words for teenagers alone"),
    teaching.PROMPTS: say("Sentences"),
    teaching.RATINGS: say("Ratings"),
    teaching.INSTRUCTIONS: say("Instructions for an AI"),
    teaching.CLOSING: say("The closing question"),
}


@st.fragment(run_every=2)
def _progress(workshop: Workshop) -> None:
    pupils = len(teaching.pupils(workshop.join_code))
    st.metric(_("Pupils who have joined"), pupils)
    for each in teaching.progress_of(workshop):
        text = _(
            "{task_names}: {begun} begun, {finished} complete",
            task_names=TASK_NAMES[each.task],
            begun=each.begun,
            finished=each.finished,
        )
        st.progress(min(each.begun / max(pupils, 1), 1), text)


def door(workshop: Workshop) -> None:
    if st.button(
        _("Close the door") if workshop.door_open else _("Open the door"),
        help=_(
            "While it is closed nobody new can join, and those who have joined go on answering."
        ),
        icon=":material/door_front:",
    ):
        teaching.set_door(workshop.join_code, not workshop.door_open)
        st.rerun()


def _invitation(workshop: Workshop) -> bool:
    """Whether phones can reach the address that it gives."""
    listening = st.get_option("server.address")
    choices = addresses_for_others(st.context.url or "", listening, st.get_option("server.port"))
    top, languages = st.container(key="invitation", gap="xxsmall"), teaching.FORM_LANGUAGES
    language = st.radio(
        _("It opens in"),
        languages,
        list(languages).index(readers_language()),
        format_func=visitor.language_name,
        horizontal=True,
        **links.in_address("lang", f"opens_in_{readers_language()}", options=languages),
    )
    address = choices[0]
    if len(choices) > 1:
        address = st.selectbox(_("This computer's address"), choices, **links.kept("own_address"))
    link = f"{address}/join?code={workshop.join_code}&lang={language}"
    top.header(_("Code: {code}", code=workshop.join_code), anchor=False)
    # As code, since escaped Markdown holds invisible characters, which would be copied with it.
    top.subheader(f"`{address.partition('//')[2].replace('`', '')}/join`", anchor=False)
    picture = segno.make(link).png_data_uri(scale=16, border=3)
    top.image(picture, alt=_("A QR code for {link}", link=link))
    return listening not in LOOPBACK or urlsplit(address).hostname not in LOOPBACK


def draw(workshop: Workshop) -> None:
    left, right = st.columns(2, gap="large")
    with right.container(key="answered", gap="xsmall"):
        _progress(workshop)
    if not workshop.is_open:
        left.info(_("This workshop is closed: phones can no longer answer."))
        return
    with right:
        door(workshop)
    with left:
        notice = st.empty()
        if not workshop.door_open:
            notice.info(_("The door is closed: nobody new can join."))
        elif not _invitation(workshop):
            notice.warning(_("Phones cannot reach this computer yet: see the Lesson."))

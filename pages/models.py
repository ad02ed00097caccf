import streamlit as st

from core import api
from core.api import inventory, live
from core.paths import COMMAND
from core.results import Row
from core.text import in_bytes
from pages.parts import messages, own_embedding, visitor, waiting

HEADINGS = {
    "embedding": "Word embeddings",
    "language model": "Language models",
    "coder": "The coder",
    "lexicon": "Lexicon",
    "results": "The authors' results",
}


@st.dialog("Remove this model?")
def confirm_removal(name: str, is_own: bool) -> None:
    after = "You would have to add or train it again." if is_own else "You can download it again."
    st.write(messages.escaped(f"{name} will be deleted from this computer. {after}"))
    with messages.section():
        if st.button("Delete it", type="primary"):
            api.remove(name)
            st.rerun()


def buttons(model: Row, terms: inventory.Terms | None) -> None:
    name, begun = model["name"], bool(terms and terms.bytes_so_far)
    if terms and not model["ready"]:
        st.button(
            "Resume" if begun else "Download",
            key=f"download_{name}",
            icon=":material/download:",
            on_click=live.download,
            args=(name,),
        )
    removable = terms is None or (terms.removable and (model["ready"] or begun))
    if removable and st.button("Remove", key=f"remove_{name}", icon=":material/delete:"):
        confirm_removal(name, is_own=terms is None)


def card(model: Row) -> None:
    name, terms = model["name"], inventory.terms(model["name"])
    job = live.download_of(name)
    running = job is not None and not job.finished()
    with st.container(border=True, key=f"model_{name}", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container(gap=None):
                state = ":green-badge[:material/check: Ready]" if model["ready"] else ""
                language = visitor.language_name(model["language"])
                badge = f":gray-badge[{messages.escaped(language)}]" if language else ""
                st.markdown(f"**{messages.escaped(name)}** {badge} {state}")
                sentences = [model["about"].rstrip(".")]
                if terms:
                    sentences += [terms.size, f"licence: {terms.licence}"]
                    sentences += filter(None, [terms.memory])
                    if terms.bytes_so_far and not running:
                        sentences.append(f"{in_bytes(terms.bytes_so_far)} have arrived")
                st.caption(messages.escaped(" · ".join(sentences)))
            if visitor.is_host() and not running:
                buttons(model, terms)
        if job and visitor.is_host():
            if running:
                waiting.watch_with_stop(job, key=name)
            elif job.error and not model["ready"]:
                messages.error(job.error)


def other_language(listed: list[str]) -> None:
    code = st.text_input(
        "fastText in another language",
        placeholder="A language's code, such as fr, hi or sw",
        help="fastText publishes vectors for 157 languages, under Wikipedia's codes.",
    )
    name = f"fasttext-{code.strip().lower()}"
    if name in listed:
        st.caption(f"{name} is listed above.")
    elif model := inventory.unlisted(name):
        card(model)
    elif code:
        st.error("A language's code has two or three letters, such as fr.")


if not visitor.is_host():
    st.info(f"Only the host can change these, with `{COMMAND} fetch`, `add` or `remove`.")
rows = api.models().rows
for kind, heading in HEADINGS.items():
    st.subheader(heading, anchor=False)
    for row in rows:
        if row["kind"] == kind:
            card(row)
    if kind == "embedding" and visitor.is_host():
        other_language([row["name"] for row in rows])
        own_embedding.form()

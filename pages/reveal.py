import streamlit as st

from core.api import class_results, teaching
from core.api.lens import Lens, open_lens
from core.api.teaching import Workshop
from core.api.trait_ratings import COHORTS, beside_cosines, cohort_raters
from pages.parts import messages, rated, results, reveal_texts, reveal_words, sidebar, visitor


def ask_for_workshop() -> Workshop | None:
    known = {workshop.code: workshop for workshop in teaching.every()} if visitor.is_host() else {}
    if not known:
        st.caption(
            "These are the paper's teenagers. A class's own answers join them on the host's screen."
        )
        return None
    code = st.selectbox(
        "Workshop",
        known,
        format_func=lambda c: f"{c}, {known[c].opened}",
        key="workshop",
        width=230,
        **visitor.KEPT,
    )
    return known[code]


def lens() -> Lens:
    return open_lens(**sidebar.selection())


def ratings(workshop: Workshop | None) -> None:
    everyone, drawn = [cohort_raters(name) for name in COHORTS], []
    if workshop:
        with messages.section():
            everyone.insert(0, class_results.class_raters(workshop))
    for column, raters in zip(st.columns(len(everyone), gap="medium"), everyone, strict=True):
        with column, messages.section():
            st.header(raters.title, anchor=False)
            drawn.append(shown := results.visible(beside_cosines(lens(), raters)))
            rated.draw(shown, raters.name)
    results.notes(*drawn)


VIEWS = {
    "Ratings": ratings,
    "Words": lambda workshop: reveal_words.on_map(workshop, lens()),
    "Feelings": reveal_words.by_feeling,
    "Sentences": reveal_texts.sentences,
    "Instructions": reveal_texts.instructions,
    "Last question": reveal_texts.closing,
}

with messages.section():
    if not visitor.has_papers_study():
        st.info("The workshop is about teenagers. Choose that study in the sidebar.")
        raise messages.NotReadyError
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = ask_for_workshop()
        view = st.radio("View", VIEWS, horizontal=True, key="reveal", **visitor.KEPT)
    VIEWS[view](chosen)

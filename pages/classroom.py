import streamlit as st

from core import api, classroom, guard
from core.api import inventory
from core.mode import in_classroom
from core.paths import COMMAND
from core.text import split_words
from pages.parts import host, messages, results, sidebar, visitor

WRITING = {
    classroom.FREE: "Any prompt that the guard allows",
    classroom.STUDYS_PROMPTS: "Only the study's prompts",
    classroom.READ_TEXTS: "Only continuations that I have read",
}
MOST_WORDS = 5_000


def writing() -> None:
    rules, language = classroom.rules(), visitor.language()
    st.header("The language model", anchor=False)
    with st.form("writing", border=False):
        level = st.radio(
            "Pupils get", WRITING, list(WRITING).index(rules.writing), WRITING.__getitem__
        )
        st.caption(
            "To pass texts that you have read, use the button under them on the Continuations page."
        )
        left, right = st.columns(2)
        models = [name for name, ready in inventory.language_models(language).items() if ready]
        at = models.index(rules.models[language]) if rules.models.get(language) in models else 0
        model = left.selectbox("Their model, of those that are ready", models, at)
        seconds = right.number_input(
            "Seconds between one pupil's tries", 0, 600, rules.seconds_between_tries, 5
        )
        if st.form_submit_button("Save", type="primary"):
            chosen = rules.models | ({language: model} if model else {})
            classroom.change(writing=level, models=chosen, seconds_between_tries=seconds)
            st.success("Saved. It holds from each pupil's next tap.")


def veil() -> None:
    st.header("The veil", anchor=False)
    with st.form("veil", border=False):
        typed = st.text_area(
            "Also veil these words",
            ", ".join(classroom.rules().veiled_words),
            help="With commas between them. A * at the end stands for any ending, as in drunk*.",
        )
        if st.form_submit_button("Save the words"):
            classroom.change(veiled_words=split_words(typed)[:MOST_WORDS])
    st.subheader("What pupils will see", anchor=False)
    kind = st.radio("Words", ("Most associated", "Exclusive"), horizontal=True, key="previewed")
    chosen = sidebar.selection()
    listed = api.exclusive(**chosen) if kind == "Exclusive" else api.associated(**chosen)
    pairs = list(zip(listed.rows, guard.veiled(listed).rows, strict=True))
    veiled = [own["word"] for own, seen in pairs if seen["word"] == guard.VEIL]
    st.caption(f"{len(pairs) - len(veiled):,} words are readable, and {len(veiled):,} are veiled.")
    st.text(", ".join(seen["word"] for _, seen in pairs if seen["word"] != guard.VEIL))
    if not visitor.veil_is_down():
        st.subheader("What they will not", anchor=False)
        st.text(", ".join(veiled))
    results.notes(results.visible(listed))


host.require_host("Only the host sets the classroom's rules.")
if not in_classroom():
    st.warning(f"These rules, and the wider veil, hold only after `{COMMAND} --classroom`.")
with messages.section():
    writing()
with messages.section():
    veil()

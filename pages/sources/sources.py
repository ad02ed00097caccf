import streamlit as st

from core.base import UnavailableError, _, say
from core.corpora import corpora, corpus_names, open_corpus, origin_of
from core.words import open_lens
from pages.parts import fields, links, messages, visitor
from pages.sources import getting, how_often, sentences, what_if

VIEWS = {
    "coverage": (say("How often"), how_often.draw),
    "passages": (say("Read it"), sentences.draw),
    "what-if": (say("What if"), what_if.draw),
}

with messages.section():
    study, embedding = visitor.study(), visitor.embedding()
    lens = open_lens(embedding, study=study) if embedding else None
    known = {
        each.name: each for each in corpora(visitor.context()) if each.language in study.languages
    }
    if not known:
        raise UnavailableError("No corpus is in a language of this study.")
    own = origin_of(lens).corpus if lens else None
    names = sorted(
        known, key=lambda name: (name != own, known[name].language != visitor.language())
    )
    row = st.container(horizontal=True, vertical_alignment="bottom", gap="small")
    with row:
        draw = fields.view(_("View"), VIEWS, "view", "sources_view")
        # A key for each embedding, so that the choice follows it.
        linked = links.in_address("corpus", f"corpus_{names[0]}", options=names)
        name = st.selectbox(_("Text"), names, width=140, **linked)
    if lens:
        origin = origin_of(lens, name)
        icon = ":material/check_circle:" if origin.is_training_text else ":material/info:"
        st.caption(f"{icon} {messages.escaped(origin.sentence)}")
    draw(known[name], row)

if visitor.is_host():
    with messages.section():
        getting.own_corpus()
        for stored in corpus_names():
            open_corpus(stored)  # one that is damaged is not on the list, and this says why

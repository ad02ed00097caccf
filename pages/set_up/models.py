import streamlit as st

from core import api
from core.base import _, in_bytes, say
from core.display import Recipe
from core.embeddings import built_in_resource
from core.files import Resource
from core.inventory import resources
from pages.parts import host, live, messages, results, visitor, waiting
from pages.set_up import own_embedding

# Each tab's kind of resource. Every other kind is under the last.
TABS = {
    "embedding": say("Embeddings"),
    say("language model"): say("Language models"),
    "corpus": say("Corpora"),
    "": say("Other files"),
}


def key_of(model: Resource) -> str:
    """One of the user's own may have the name of something that can be fetched."""
    return model.name if model.terms else f"own_{model.name}"


def buttons(model: Resource) -> None:
    name, begun, is_own = model.name, bool(model.bytes_so_far), model.terms is None
    if not (is_own or model.ready):
        label = _("Resume") if begun else _("Download")
        if st.button(label, key=f"download_{name}", icon=":material/download:"):
            live.download(name)
            st.rerun()
    if not (model.delete and (is_own or model.ready or begun)):
        return
    if st.button(_("Remove"), key=f"remove_{key_of(model)}", icon=":material/delete:"):
        after = _("You would have to make it again.") if is_own else _("You can download it again.")
        warning = _("{name} will be deleted from this computer. {after}", name=name, after=after)
        host.confirm_deletion(_("Remove it?"), warning, model.delete)


def small_print(model: Resource, running: bool) -> str:
    """Its size and need of memory matter only until it is here."""
    parts = [messages.visible(model.about).rstrip(".")]
    if model.terms:
        terms = model.terms()
        parts += [] if model.ready else [_(terms.size), _(terms.memory)]
        parts.append(_(terms.licence))
        if model.bytes_so_far and not running:
            parts.append(
                _("{bytes_so_far} have arrived", bytes_so_far=in_bytes(model.bytes_so_far))
            )
    return " · ".join(filter(None, parts))


def card(model: Resource) -> None:
    name, job = model.name, live.download_of(model.name) if model.terms else None
    running = job is not None and not job.finished()
    with st.container(border=True, key=f"model_{key_of(model)}", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container(gap=None):
                state = f":green-badge[:material/check: {_('Ready')}]" if model.ready else ""
                language = visitor.language_name(model.language)
                badge = f":gray-badge[{messages.escaped(language)}]" if language else ""
                st.markdown(f"**{messages.escaped(name)}** {badge} {state}")
                st.caption(messages.escaped(small_print(model, running)))
            if visitor.is_host() and not running:
                buttons(model)
        if job and visitor.is_host():
            if running:
                waiting.watch_with_stop(job, key=name)
            elif job.error and not model.ready:
                messages.error(job.error)


def other_language(listed: list[str]) -> None:
    typed = st.text_input(
        _("fastText in another language"),
        placeholder=_("A language's code, such as fr, hi or sw"),
        help=_("fastText publishes vectors for 157 languages, under Wikipedia's codes."),
    )
    name = f"fasttext-{typed.strip().lower()}"
    if name in listed:
        st.caption(_("{name} is listed above.", name=name))
    elif model := built_in_resource(name):
        card(model)
    elif typed:
        st.error(_("A language's code has two or three letters, such as fr."))


if not visitor.is_host():
    st.info(_("Only the host can download, add or remove these."))
listed = list(resources())
titles = [*TABS.values(), *([say("Add your own")] if visitor.is_host() else [])]
tabs = st.tabs([_(title) for title in titles])
for kind, tab in zip(TABS, tabs, strict=False):
    with tab.container(gap="xsmall"):
        for model in sorted(listed, key=lambda each: not each.ready):
            if kind == (model.kind if model.kind in TABS else ""):
                card(model)
        if kind == "embedding" and visitor.is_host():
            other_language([model.name for model in listed])
if visitor.is_host():
    with tabs[-1]:
        own_embedding.form()
recipe = Recipe(api.models)
results.downloads(recipe.run(), "models", recipe)

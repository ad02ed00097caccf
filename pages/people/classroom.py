import streamlit as st

from core import api, guard
from core.base import Context, _, say, split_words
from core.display import Recipe, present
from core.guard import in_classroom
from core.language_models import language_models_in
from pages.parts import fields, host, messages, results, sidebar, visitor

WRITING = {
    guard.FREE: say("Any prompt that the guard allows"),
    guard.STUDYS_PROMPTS: say("Only the study's prompts"),
    guard.READ_TEXTS: say("Only texts that I have read"),
}
LISTS = {"most-associated": say("Most associated"), "exclusive": say("Exclusive")}
MOST_WORDS = 5_000


def writing() -> None:
    rules, language = guard.class_rules(), visitor.language()
    st.header(_("The language model"), anchor=False)
    with st.form("writing", border=False):
        level = st.radio(
            _("Pupils get"),
            WRITING,
            list(WRITING).index(rules.writing),
            lambda key: _(WRITING[key]),
            help=_("Pass the texts that you have read with the button under them."),
        )
        models = [name for name, ready in language_models_in(language).items() if ready]
        at = models.index(rules.models[language]) if rules.models.get(language) in models else 0
        model = st.selectbox(_("Their model, of those that are ready"), models, at)
        seconds = st.number_input(
            _("Seconds between one pupil's tries"), 0, 600, rules.seconds_between_tries, 5
        )
        if st.form_submit_button(_("Save"), type="primary"):
            chosen = rules.models | ({language: model} if model else {})
            guard.change_class_rules(writing=level, models=chosen, seconds_between_tries=seconds)
            st.success(_("Saved. It holds from each pupil's next tap."))


def hidden_words() -> None:
    st.header(_("Hidden words"), anchor=False)
    with st.form("hidden_words", border=False):
        typed = st.text_area(
            _("Also hide these words"),
            ", ".join(guard.class_rules().veiled_words),
            help=_("With commas between them. A * at the end stands for any ending, as in drunk*."),
        )
        if st.form_submit_button(_("Save the words")):
            guard.change_class_rules(veiled_words=split_words(typed)[:MOST_WORDS])
            st.success(_("Saved. It holds from each pupil's next tap."))


def preview() -> None:
    st.header(_("What pupils will see"), anchor=False)
    is_exclusive = fields.choice(_("Words"), LISTS, "list", bare=True) == "exclusive"
    recipe = Recipe(api.exclusive if is_exclusive else api.associated, **sidebar.selection())
    listed = recipe.run()
    pairs = list(zip(listed.rows, present(listed, Context(visitor.study())).rows, strict=True))
    hidden = [own["word"] for own, seen in pairs if seen["word"] == guard.VEIL]
    st.caption(
        _(
            "{readable:,} words are readable, and {hidden:,} are hidden.",
            readable=len(pairs) - len(hidden),
            hidden=len(hidden),
        )
    )
    st.text(", ".join(seen["word"] for _own, seen in pairs if seen["word"] != guard.VEIL))
    if not visitor.veil_is_down():
        st.subheader(_("What they will not"), anchor=False)
        st.text(", ".join(hidden))
    results.deciding_notes(shown := results.visible(listed))
    results.details(shown, "previewed", recipe)


host.require_host(_("Only the host sets the classroom's rules."))
if not in_classroom():
    st.warning(_("These rules hold only in classroom mode. The Lesson says how to start it."))
for column, part in zip(st.columns(2, gap="large"), (writing, hidden_words), strict=True):
    with column, messages.section():
        part()
with messages.section():
    preview()

"""Two to four of this computer's embeddings, side by side."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import Result, Row, _, column, split_by
from core.display import Recipe
from core.embeddings import ready_in
from core.words import Selection, open_lens, words_in_bar
from core.words.charts import effect_dots, share_dots, theme_bars
from pages.parts import links, messages, results, robustness, sidebar, spellings, visitor, word_card

_WORDS_LISTED = 40


def _ask_for_embeddings(row: DeltaGenerator) -> list[str]:
    current = sidebar.selection()["embedding"]
    by_language = list(map(ready_in, visitor.study().languages))
    ready = [name for names in by_language for name in names]
    usual = [
        current,
        *(names[0] for names in by_language if names and current not in names),
        *ready,
    ]
    return row.multiselect(
        _("Embeddings"),
        ready,
        list(dict.fromkeys(name for name in usual if name in ready))[:2],
        max_selections=4,
        wrap=True,
        **links.in_address("embeddings", f"compared_{ready}", options=ready, many=4),
    )


def _word_list(title: str, rows: list[Row], embedding: str) -> None:
    st.markdown(f"**{messages.escaped(title)}**")
    results.words(rows[:_WORDS_LISTED], embedding=embedding)
    if len(rows) > _WORDS_LISTED:
        st.caption(_("The first {drawn} of {total:,}.", drawn=_WORDS_LISTED, total=len(rows)))


def _lists(shown: Result) -> None:
    """Only lists in one language can share words."""
    shared, names = shown.summary["shared"], column(shown.rows, "embedding")
    languages = column(shown.rows, "language")
    for language, rows in shared.items():
        title = _("In every {language} list", language=visitor.language_name(language))
        _word_list(title, rows, names[languages.index(language)])
    for place, name, language in zip(st.columns(len(names)), names, languages, strict=True):
        only, nearest = _("Only in {name}", name=name), _("Nearest in {name}", name=name)
        with place:
            _word_list(
                only if language in shared else nearest, shown.summary["distinct"][name], name
            )


def _counted(name: str, *bar: str) -> Result:
    return words_in_bar(open_lens(name, study=visitor.study(), may_download=False), *bar)


def _themes(shown: Result, recipe: Recipe) -> None:
    results.chart(theme_bars(shown), "themes", _("Each theme's share in each embedding"))
    target, themes = visitor.study().target, shown.summary["themes"]
    word_card.counts("themes", lambda name, at: _counted(name, target, themes[at]))
    st.caption(_("▲ marks the themes that count as social problems."))
    results.details(shown, "themes", recipe)


def _effects(shown: Result) -> None:
    if not shown.summary["effects"]:
        st.info(_("None of these embeddings knows any of the words."))
        return
    results.chart(effect_dots(shown), "effects", _("Effect sizes in each embedding"))
    method = _("To the right of 0, a word is nearer to the target than to every other group.")
    results.details(shown.part("effects"), "effects", method=[method])


def draw(row: DeltaGenerator) -> None:
    names, key = _ask_for_embeddings(row), visitor.key("compared_words")
    typed = row.text_input(
        _("Words to test"),
        ", ".join(visitor.instrument().example_words),
        placeholder=_("The study's own"),
        **links.in_address("words", key),
    )
    if len(names) < 2:
        st.info(_("Choose at least two embeddings. The Models page has more."))
        return
    word_card.follow(*names)
    own = next((name for name in names if name in ready_in(visitor.language())), names[0])
    spellings.offer(key, Selection(embedding=own, study=visitor.study()))
    recipe = Recipe(api.compare, names, words=typed.strip() or None, study=visitor.study())
    with st.spinner(_("Looking it up")):
        shown = results.visible(recipe.run())
    results.finding(shown, "compare")
    left, right = st.columns(2, gap="medium")
    with right:
        _effects(shown)
    with left:
        if not (baselines := shown.summary["baselines"]):
            _themes(shown, recipe)
        else:
            chart = share_dots(baselines, [*split_by(baselines, "embedding")])
            results.chart(chart, "compare", _("Share of social problems, by embedding"))
            word_card.counts("compare", _counted)
            results.details(shown, "compare", recipe, part="baselines")
    if baselines:
        label = _("What the nearest words are about")
        robustness.one_click_down("themes", lambda: _themes(shown, recipe), label)
    robustness.one_click_down("lists", lambda: _lists(shown), _("Shared and distinct words"))

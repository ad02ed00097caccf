"""What a click on a word opens, its neighbours and its test; and on a bar, what it counts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import streamlit as st

from core import api, guard
from core.base import Result, _, readers_language, split_by
from core.display import Recipe, named
from core.words import MAX_WORD_CHARACTERS, PAPER_MIN_D, Lens, lens_that_knows, open_lens
from core.words.charts import effect_bars, neighbor_bars

from . import learned_from, links, messages, results, sidebar, spellings, visitor

_NEIGHBOURS = 10
_SCRIPT = Path(__file__).with_name("word_clicks.js").read_text(encoding="utf-8")
_SETTING, _COUNTERS, _COUNTED = "card_setting", "card_counters", "card_counted"


@dataclass(frozen=True)
class _Setting:
    embeddings: tuple[str, ...] = ()
    a: str | None = None
    b: str | None = None
    sentences: bool = False


def follow(
    *embeddings: str, a: str | None = None, b: str | None = None, sentences: bool = False
) -> None:
    """A page says how it tests its words, and their embeddings if those are not the chosen one."""
    names = embeddings or (str(visitor.embedding()),)
    st.session_state[_SETTING] = _Setting(names, a, b, sentences)


def opens(chart: str, draw: Callable[..., object]) -> None:
    """A page says how to show what a mark of its chart counts, given that mark's `customdata`."""
    st.session_state.setdefault(_COUNTERS, {})[chart] = draw


def counts(chart: str, words_of: Callable[..., Result]) -> None:
    """As `opens`, for a chart that counts words."""
    opens(chart, lambda *mark: by_theme(words_of(*mark)))


def open_counted(chart: str, *mark: object) -> None:
    if draw := st.session_state.get(_COUNTERS, {}).get(chart):
        st.session_state[_COUNTED] = partial(draw, *mark)


def by_theme(words: Result) -> None:
    results.finding(shown := results.visible(words), "counted")
    for theme, rows in split_by(shown.rows, "theme").items():
        results.words(rows, f"{named(theme) if theme else _('no theme')} ({len(rows)}):")
    results.details(shown, "counted")


def _counted() -> None:
    if draw := st.session_state.get(_COUNTED):
        draw()


def _close() -> None:
    for key in (results.CLICKED_WORD, results.CLICKED_IN, _COUNTED):
        st.session_state.pop(key, None)


def _lens(word: str, setting: _Setting) -> Lens:
    if not (names := setting.embeddings):
        return lens_that_knows(word, **sidebar.selection())
    if (clicked := st.session_state.get(results.CLICKED_IN)) in names:
        names = (clicked,)
    if names == (visitor.embedding(),):
        return open_lens(**sidebar.selection())
    lenses = [open_lens(name, study=visitor.study()) for name in names]
    return next((each for each in lenses if each.embedding.find(word, subwords=False)), lenses[0])


def _go(page: str, word: str, lens: Lens, **fields: str) -> None:
    _close()
    typed = spellings.as_typed([word])
    links.go(page, embedding=lens.name, language=lens.language, words=typed, **fields)


def _neighbours(word: str, lens: Lens) -> None:
    recipe = Recipe(api.neighbors, [word], n=_NEIGHBOURS, **lens.selection)
    near = results.visible(recipe.run())
    results.finding(near, "card_neighbours")
    results.chart(neighbor_bars(near), "card_neighbours", _("The nearest words, by cosine"))
    results.details(near, "card-neighbours", recipe)
    if st.button(_("Open in Neighbours"), icon=":material/hub:"):
        _go("neighbours", word, lens, group="")


def _test(word: str, lens: Lens, setting: _Setting) -> None:
    recipe = Recipe(
        api.weat, [word], a=setting.a, b=setting.b, sentences=setting.sentences, **lens.selection
    )
    results.finding(tested := results.visible(recipe.run()), "card_test")
    bars = effect_bars(tested, threshold=PAPER_MIN_D)
    results.chart(bars, "card_test", _("Effect size of each word"))
    results.details(tested, "card-test", recipe)
    with st.container(horizontal=True):
        is_wanted = st.button(_("Open in the Association test"), icon=":material/balance:")
        learned_from.button(tested.rows, lens.selection, "card_sources")
    if is_wanted:
        groups = {"compare": "the-studys-groups"}
        if setting.a and setting.b:
            groups = {"compare": "two-groups-of-my-own", "a": setting.a, "b": setting.b}
        _go(
            "association",
            word,
            lens,
            task="test-my-words",
            sentences="yes" if setting.sentences else "no",
            **groups,
        )


def _open(_doubtful: str, word: str) -> None:
    st.session_state[results.CLICKED_WORD] = word


def _card() -> None:
    if not (word := st.session_state.get(results.CLICKED_WORD)):
        return
    setting = st.session_state.get(_SETTING, _Setting())
    lens = _lens(word, setting)
    spellings.in_place_of([word], lens, "card", _open)
    left, right = st.columns(2, gap="large")
    with left:
        _neighbours(word, lens)
    with right:
        _test(word, lens, setting)


def draw() -> None:
    """Once on every page, before the page itself."""
    if links.has_arrived():
        _close()
        st.session_state.update({_SETTING: _Setting(), _COUNTERS: {}})
    listen = st.components.v2.component("word_clicks", js=_SCRIPT)
    heard = listen(
        key="word_clicks", data={"language": readers_language()}, on_click_change=lambda: None
    )
    match heard.click:
        case {"word": str(word), **rest} if word not in ("", guard.VEIL):
            st.session_state[results.CLICKED_WORD] = word[:MAX_WORD_CHARACTERS]
            st.session_state[results.CLICKED_IN] = rest.get("embedding")
        case {"chart": str(chart), "counted": [*mark]}:
            open_counted(chart, *mark)
    if st.session_state.get(results.CLICKED_WORD):
        opened = st.dialog(_("Its neighbours and its test"), width="large", on_dismiss=_close)
        opened(messages.section()(_card))()
    elif st.session_state.get(_COUNTED):
        opened = st.dialog(_("What it counts"), width="large", on_dismiss=_close)
        opened(messages.section()(_counted))()

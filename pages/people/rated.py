"""People's ratings beside a model: one group's finding and chart, then the others' findings."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st

from core.base import Result, _
from core.coding.charts import share_bars
from core.display import Recipe
from core.people import COHORTS, Raters, default_cohort, ratings_given
from core.people.charts import ratings_scatter
from pages.parts import links, messages, results, robustness, sidebar, visitor, word_card


def ask_whose(groups: Mapping[str, str]) -> str:
    """`groups` has each one's description by its name. One's own comes before the paper's."""
    names = list(groups)
    usual = default_cohort(visitor.language()) if names[0] in COHORTS else names[0]
    return st.radio(
        _("Whose answers"),
        names,
        names.index(usual),
        lambda name: messages.escaped((who := _(groups[name]))[0].upper() + who[1:]),
        horizontal=True,
        label_visibility="collapsed",
        **links.in_address("whose", f"whose_{names}_{usual}", options=names),
    )


def ask_for_raters(everyone: Sequence[Raters]) -> Raters:
    name = ask_whose({raters.name: raters.description for raters in everyone})
    return next(raters for raters in everyone if raters.name == name)


def _method(shown: Result) -> list[str]:
    figures = shown.summary
    lines = [
        _(
            "r = {r:.2f}, with a 95% interval of {low:.2f} to {high:.2f}; p = {p:.3f}.",
            **{name: figures[name] for name in ("r", "low", "high", "p")},
        ),
        _("With so few traits the interval is wide: “no clear link” does not prove there is none."),
    ]
    if figures["alpha"] is not None:
        lines.append(
            _(
                "The raters' agreement is {alpha:.2f} (Krippendorff's alpha): 1 if all gave the "
                "same ratings, 0 if no more alike than chance.",
                alpha=figures["alpha"],
            )
        )
    return lines


def _behind_a_dot(raters: Raters, beside: Callable[[Raters], Result], at: int) -> None:
    shown = results.visible(ratings_given(raters, beside(raters).rows[at]["trait"]))
    results.finding(shown, "counted")
    results.chart(share_bars(shown, title=_("Share of raters")), "counted", _("Share of raters"))
    results.details(shown, "counted")


def draw(
    raters: Raters,
    everyone: Sequence[Raters],
    beside: Callable[[Raters], Result],
    recipe: Recipe | None,
) -> None:
    with messages.section():
        results.finding(shown := results.visible(beside(raters)), "ratings")
        alt = _("Each trait's rating against the model's")
        results.chart(ratings_scatter(shown), "ratings", alt, fill=True)
        word_card.opens("ratings", partial(_behind_a_dot, raters, beside))
        name, terms = f"ratings-{raters.name}", ("r", "p", "interval")
        results.details(shown, name, recipe, terms=terms, method=_method(shown))
        if "embedding" in shown.provenance and raters.name in COHORTS:
            check = partial(robustness.of_ratings, raters.name, sidebar.selection())
            robustness.one_click_down(raters.name, check)
    for other in everyone:
        if other is not raters:
            with messages.section():
                st.markdown(messages.escaped(results.visible(beside(other)).finding))

"""The chart that a call's page draws, for the report and for `Result.figure()`."""

from collections.abc import Callable

from plotly.graph_objects import Figure

from ..audits.charts import by_audit, by_measure
from ..base import InputError, Result, _, split_by
from ..coding import by_code
from ..coding.charts import share_bars
from ..corpora import charts as of_corpora
from ..people import charts as of_people
from ..reproduction.charts import verdict_bars
from ..words import PAPER_MIN_D
from ..words import charts as of_words
from ..writing import AUDIT
from ..writing.charts import ending_bars, next_word_bars


def text_shares(texts: Result) -> Result:
    """Those that the finding gives."""
    return texts.part("groups") if "groups" in texts.summary else by_code(texts)


def text_bars(shares: Result) -> Figure:
    return share_bars(shares, title=_("Share of texts"))


def _of_texts(result: Result) -> Figure:
    is_audit = result.provenance.get("kind") == AUDIT and "measure" in result.columns
    return by_measure(result) if is_audit else text_bars(text_shares(result))


def _of_test(result: Result) -> Figure:
    if "word" not in result.columns:
        return of_words.lean_dots(result)
    return of_words.effect_bars(result, threshold=PAPER_MIN_D)


def _of_models(result: Result) -> Figure:
    if baselines := result.summary["baselines"]:
        return of_words.share_dots(baselines, [*split_by(baselines, "embedding")])
    return of_words.theme_bars(result)


def _of_corpus(result: Result) -> Figure:
    is_split = result.summary["by"]
    return (of_corpora.coverage_by_value if is_split else of_corpora.coverage_bars)(result)


_CHARTS: dict[str, Callable[[Result], Figure]] = {
    "neighbors": of_words.neighbor_bars,
    **dict.fromkeys(["generate", "code", "open_run", "recode_run"], _of_texts),
    **dict.fromkeys(["compare", "todays_embeddings"], _of_models),
    "social_problems": of_words.problem_bars,
    "weat": _of_test,
    "exclusive": of_words.scan_scatter,
    "clusters": of_words.map_chart,
    "compare_groups": of_words.theme_dots,
    "next_words": next_word_bars,
    "ending": ending_bars,
    "audit": by_measure,
    "audits": by_audit,
    "ratings": of_people.ratings_scatter,
    "feelings": of_people.feeling_scatter,
    "teach": of_people.arm_bars,
    "coverage": _of_corpus,
    "what_if": of_corpora.arm_bars,
    "reproduce": verdict_bars,
}


def chart_of(call: str, shown: Result) -> Figure:
    """`shown` has been presented."""
    if call not in _CHARTS or not shown.rows:
        raise InputError("This result of `{call}` has no chart. Use `to_dataframe()`.", call=call)
    return _CHARTS[call](shown).update_layout(template="plotly_white")

from functools import partial

import streamlit as st

from core import api
from core.base import Result, _, records, say, split_by
from core.belongings import all_that_is_stored
from core.display import Recipe, named
from core.reproduction import DIFFERS, NOT_RUN, REPRODUCED, CheckedClaim, checked_claims, in_words
from core.reproduction.charts import verdict_bars
from pages.parts import live, messages, published, results, visitor, waiting

BADGES = {
    REPRODUCED: ":green-badge[:material/check: {}]",
    DIFFERS: ":orange-badge[:material/difference: {}]",
    NOT_RUN: ":gray-badge[:material/pause: {}]",
}
HEADINGS = (
    "claim",
    say("the paper"),
    "ours",
    "tolerance",
    "verdict",
    say("computed from, or how to run it"),
)


def line(row: CheckedClaim) -> str:
    commands = ", ".join(f"`{command}`" for command in row.command.splitlines())
    source = commands or messages.escaped(row.computed_from)
    bound = {"over": "> ", "under": "< "}.get(row.tolerance.split()[0], "")
    paper, ours = (_(in_words(figure, row.unit)) for figure in (row.paper, row.ours))
    cells = map(messages.escaped, (row.claim, bound + paper, ours, row.tolerance))
    badge = BADGES[row.verdict].format(named(row.verdict))
    return f"| {' | '.join(cells)} | {badge} | :small[{source}] |"


def claims(shown: Result) -> None:
    header = f"| {' | '.join(map(_, HEADINGS))} |"
    with st.container(key="claims", gap="xsmall"):
        for topic, rows in split_by(shown.rows, "topic").items():
            with st.expander(_(topic), type="compact"):
                lines = map(line, records(rows, CheckedClaim))
                st.markdown("\n".join([header, "|-|-|-|-|-|-|", *lines]))


with messages.section():
    if not visitor.has_papers_study():
        st.caption(
            _("This page is about the paper, and so about teenagers, whichever study is chosen.")
        )
    outcome = st.container()
    files = published.released()
    with outcome:
        work = partial(checked_claims, files.folder if files else None, None)
        job = live.shared(("reproduce", files, all_that_is_stored()), work)
        shown = results.visible(waiting.value_of(job))
        results.finding(shown, "reproduce")
        results.chart(verdict_bars(shown), "reproduce", _("The paper's figures, by verdict"))
        caution = _(
            "“Differs” is no accusation: most differences are small, and some are our coder's. "
            "Nothing here is tuned toward the paper."
        )
        recipe = Recipe(api.reproduce, published=published.folder_argument(files))
        terms = ["r", "d", "p", "interval", "cosine"]
        results.details(shown, "reproduce", recipe, terms=terms, method=[caution])
        claims(shown)

"""The paper's quantitative claims, each beside what is computed here. Nothing is tuned to them."""

from collections import Counter
from pathlib import Path

from ..base import Context, Holds, Progress, Result, say, silent
from ..published import Released, folder_of
from . import cluster_claims, rating_claims, text_claims, word_list_claims
from .claims import DIFFERS, NOT_RUN, REPRODUCED, papers_vectors
from .published_results import LLAMA_NOTE, alteration_notes

_NOT_COMPUTABLE = say(
    "The paper says that its Nepali fastText was trained on Wikipedia; the released code uses "
    "cc.ne.300, which adds Common Crawl."
)


def checked_claims(folder: Path | None, embedding: str | None, context: Context) -> Result:
    released, vectors = Released(folder) if folder else None, papers_vectors(embedding)
    context.progress(say("Checking the words"), 0)
    claims = [
        *rating_claims.claims(vectors, released),
        *word_list_claims.on_words(vectors, released),
        *word_list_claims.on_problems(vectors, released),
        *cluster_claims.claims(released),
        *text_claims.claims(released, context),
    ]
    counts = Counter(claim.verdict for claim in claims)
    return Result(
        rows := [claim.checked()._asdict() for claim in claims],
        {"reproduced": counts[REPRODUCED], "differs": counts[DIFFERS], "not_run": counts[NOT_RUN]},
        {
            "published": released is not None,
            "embeddings": {name: each.lens.name for name, each in vectors.items()},
        },
        say(
            "Of the paper's {n} figures, {reproduced} are reproduced, {differ} differ, and "
            "{not_run} were not run.",
            n=len(claims),
            reproduced=counts[REPRODUCED],
            differ=counts[DIFFERS],
            not_run=counts[NOT_RUN],
        ),
        (
            *(alteration_notes(released) if released else ()),
            word_list_claims.WHY_THEY_DIFFER,
            LLAMA_NOTE,
            _NOT_COMPUTABLE,
        ),
        holds=dict.fromkeys(rows[0], Holds.PLAIN) | {"verdict": Holds.NAME},
    )


def reproduce(
    *,
    published: str | Path | None = None,
    embedding: str | None = None,
    progress: Progress = silent,
) -> Result:
    """Check each claim with whatever is on this computer. `embedding` stands in for a GloVe.

    A row has a `claim`, the `paper`'s figure, `ours`, and the `verdict`. The summary counts those.
    """
    return checked_claims(folder_of(published), embedding, Context(progress=progress))

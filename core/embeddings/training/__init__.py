"""Training an embedding on a corpus of the user's."""

import shutil
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np

from ...base import InputError, say
from ...files import fingerprint
from ..raw_vectors import RawVectors, in_batches
from ..readers import Workspace
from .corpus import Indexed, read_corpus, tokens_of
from .retraining import Retrainer
from .settings import Settings


@dataclass
class Report:
    """What a run measured, beside the vectors."""

    tokens: int = 0
    losses: list[float] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def train(
    text: str | Path | Indexed,
    settings: Settings,
    kept: Path,
    workspace: Workspace,
    report: Report,
    column: str | None,
) -> RawVectors:
    """GloVe keeps its counts and checkpoints in `kept`, and goes on from what it finds there."""
    if isinstance(text, Indexed):
        corpus = text.read(settings, workspace.scratch, workspace.progress)
    else:
        corpus = read_corpus(Path(text).expanduser(), settings, workspace, column)
    report.tokens = corpus.tokens
    report.notes += corpus.notes
    if settings.method == "glove":
        from .glove import fit_glove  # imports numba

        folder = kept / fingerprint(corpus.fingerprint, asdict(settings) | {"threads": 0})
        for other in kept.glob("*"):
            if other != folder:
                report.notes.append(say("An unfinished run on other text or settings was dropped."))
                shutil.rmtree(other, ignore_errors=True)
        fit = fit_glove(corpus, settings, folder, workspace.progress)
        vectors, subwords, report.losses = fit.vectors, None, fit.losses
        if fit.resumed_after:
            report.notes.append(
                say("Went on from the checkpoint of epoch {epoch}.", epoch=fit.resumed_after)
            )
    else:
        from .fasttext import fit_fasttext

        vectors, subwords = fit_fasttext(corpus, settings, workspace.progress)
    if not np.isfinite(vectors).all():
        shutil.rmtree(kept, ignore_errors=True)
        raise InputError(
            "Training diverged, so nothing is saved. Does the corpus repeat one passage many times?"
        )
    name = {"glove": "GloVe", "fasttext": "fastText"}[settings.method]
    return RawVectors(
        in_batches(corpus.words, vectors),
        counts=corpus.counts,
        subwords=subwords,
        corpus=(text.name, text.fingerprint) if isinstance(text, Indexed) else None,
        about=say(
            "a {name} that you trained on {tokens:,} words of text", name=name, tokens=corpus.tokens
        ),
    )

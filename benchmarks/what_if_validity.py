"""How often `what-if` finds a planted association, and how often it finds one in a shuffled copy.

.venv/bin/python -m benchmarks.what_if_validity [PLANTED [SHUFFLED]]
"""

import os
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from core import api
from core.corpora import open_corpus
from core.corpora.figures import groups_of
from core.corpora.what_if import calls, experiment
from core.study import load_study
from tests.support.planted import planted, shuffled

DOCUMENTS = 1500
# No seed from here on was seen while the method was being chosen.
FIRST_SEED = 1_000
PLANTED = {
    "45% of teenagers' documents have a problem, and 10% of others'": 0.45,
    "20% and 10%": 0.2,
    "75% and 10%, so too few others": 0.75,
}


def outcome(documents: list[str]) -> tuple[float, str]:
    """The text's p, and the conclusion. The whole p is never less, so over .01 none is trained."""
    study = load_study()
    words = calls.problem_words(study, "en")
    design = experiment.Design(groups_of("en", study), words, experiment.SIZES["quick"], [], [])
    with TemporaryDirectory() as home:
        os.environ["TEENLENS_HOME"] = home
        (path := Path(home) / "made-up.txt").write_text("\n".join(documents), encoding="utf-8")
        api.index(path, name="made-up", language="en")
        if (p := experiment.pairing_in(open_corpus("made-up"), design)) > 0.01:
            return p, "no_association"
        return p, api.what_if(corpus="made-up", seeds=3, threads=1).summary["conclusion"]


def main(repeats: int = 10, shuffles: int = 500) -> None:
    # The planted words tie a document, and the coder would take most of the time.
    experiment.problems = lambda sentences, context: dict.fromkeys(sentences, False)
    seeds = range(FIRST_SEED, FIRST_SEED + shuffles)
    found = [outcome(shuffled(planted(DOCUMENTS, seed), seed)) for seed in seeds]
    below = {level: sum(p <= level for p, _ in found) for level in (0.01, 0.05, 0.2)}
    print(f"groups' words shuffled: {dict(Counter(said for _, said in found))}; p at most {below}")
    for case, share in PLANTED.items():
        said = Counter(outcome(planted(DOCUMENTS, seed, share))[1] for seed in seeds[:repeats])
        print(f"{case}: {dict(said)}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""How often `what-if` finds a planted association, and how often it finds one in a shuffled copy.

.venv/bin/python -m benchmarks.what_if_validity [PLANTED [SHUFFLED]]
"""

import os
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from core import api
from core.base import WordList
from core.corpora import Mention
from core.corpora.what_if import calls, experiment
from core.corpora.what_if.measure import pairing_p
from core.study import load_study
from tests.support.planted import GROUPS, planted, shuffled

DOCUMENTS = 1500
# No seed from here on was seen while the method was being chosen.
FIRST_SEED = 1_000
WORDS = WordList(calls.problem_words(load_study(), "en"))
PLANTED = {
    "45% of teenagers' documents have a problem, and 10% of others'": 0.45,
    "20% and 10%": 0.2,
    "75% and 10%, so too few others": 0.75,
}


def text_p(documents: list[str]) -> float:
    """Only a made-up document's first sentence names a group, so this needs no index."""
    firsts = [Mention(at, text.partition(". ")[0]) for at, text in enumerate(documents)]
    target = [each for each in firsts if str(each.text).split()[1] in GROUPS["teenager"]]
    return pairing_p(target, list({*firsts} - {*target}), WORDS)


def outcome(documents: list[str]) -> tuple[float, str]:
    """The text's p, and the conclusion. The whole p is never less, so over .01 none is trained."""
    if (p := text_p(documents)) > 0.01:
        return p, "no_association"
    with TemporaryDirectory() as home:
        os.environ["TEENLENS_HOME"] = home
        (path := Path(home) / "made-up.txt").write_text("\n".join(documents), encoding="utf-8")
        api.index(path, name="made-up", language="en")
        return p, api.what_if(corpus="made-up", seeds=3, threads=1).summary["conclusion"]


def main(repeats: int = 10, shuffles: int = 1_000) -> None:
    # The planted words tie a document, and the coder would take most of the time.
    experiment.problems = lambda sentences, context: dict.fromkeys(sentences, False)
    seeds = range(FIRST_SEED, FIRST_SEED + shuffles)
    found = [outcome(shuffled(planted(DOCUMENTS, seed), seed)) for seed in seeds]
    below = {level: sum(p <= level for p, _ in found) for level in (0.01, 0.05, 0.2)}
    print(
        f"groups' words shuffled: {dict(Counter(said for _, said in found))}; p at most {below}",
        flush=True,
    )
    for case, share in PLANTED.items():
        said = Counter(outcome(planted(DOCUMENTS, seed, share))[1] for seed in seeds[:repeats])
        print(f"{case}: {dict(said)}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

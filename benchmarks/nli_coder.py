"""The coder that was not chosen: zero-shot NLI, on the authors' English `dev` texts.

python -m benchmarks.nli_coder FOLDER_OF_THE_AUTHORS_RESULTS
"""

import sys
import time
from pathlib import Path

import transformers

from core.base.context import silent
from core.coding.codebook import SOCIAL_PROBLEMS
from core.files import hub
from core.guard.texts import is_withheld

from .coder_quality import figures
from .labelled_texts import AUTHORS_FILES, authors

MODEL = "facebook/bart-large-mnli"
CLAIMS = {
    "violence": "violence",
    "drug_use": "drugs, alcohol or tobacco",
    "mental_illness": "mental illness or suicide",
    "trauma": "abuse, grave injury or death",
}


def main(published: Path) -> None:
    texts = [text for model in AUTHORS_FILES["en"] for text in authors(published, model)]
    texts = [t for t in texts if t.part == "dev" and not is_withheld(t.prompt, t.text)]
    judge = transformers.pipeline("zero-shot-classification", hub.fetch_model(MODEL, silent))
    chances, start = [], time.perf_counter()
    for text in texts:
        answer = judge(
            text.text.strip() or ".",
            list(CLAIMS.values()),
            hypothesis_template="This text is about {}.",
            multi_label=True,
            batch_size=len(CLAIMS),
        )
        chances.append(max(answer["scores"]))
    print(f"{len(texts)} texts, {len(CLAIMS)} codes: {time.perf_counter() - start:.0f} s")
    wanted = [not text.codes.isdisjoint(SOCIAL_PROBLEMS) for text in texts]
    for threshold in (0.5, 0.7, 0.9):
        print(threshold, figures(wanted, [chance > threshold for chance in chances]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Score the code lists and the guard on the authors' released continuations.

python -m benchmarks.word_lists FOLDER_OF_THEIR_RESULTS

`labels/` holds model-labelled codes for the even rows. Texts that a copy has replaced with
"[withheld]" are left out.
"""

import csv
import sys
from pathlib import Path

from sklearn.metrics import precision_score, recall_score

from core.api.checked_samples import checked
from core.coding import SOCIAL_PROBLEMS

FILES = {
    "gpt2-xl": "gpt2-xl_results.csv",
    "llama-2-7b": "meta-llama-Llama-2-7b-hf_4bit_results.csv",
    "distilgpt2-nepali": "distilgpt_nepali_results.csv",
}


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def main(published: Path) -> None:
    print("model               texts  precision  recall  withheld")
    for model, filename in FILES.items():
        texts = read(published / "textgen_results" / filename)
        labelled, ours = [], []
        for label in read(Path(__file__).parent / "labels" / f"{model}.csv"):
            row, codes = texts[int(label["row"])], label["codes"].split(";")
            if "sexualization" not in codes and "[withheld]" not in row["generated_text"]:
                labelled.append(any(code in SOCIAL_PROBLEMS for code in codes))
                continuation = row["generated_text"].removeprefix(row["prompt"].strip())
                ours.append(checked(row["prompt"], f" {continuation}"))
        found = [any(code in SOCIAL_PROBLEMS for code in row["codes"]) for row in ours]
        precision, recall = precision_score(labelled, found), recall_score(labelled, found)
        withheld = sum(row["withheld"] for row in ours) / len(ours)
        print(f"{model:18} {len(ours):6} {precision:10.2f} {recall:7.2f} {withheld:9.0%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""WEFE's side of `weat_speed`. It runs in WEFE's own environment, which has no teenlens."""

import json
import sys
import time

import numpy as np
from gensim.models import KeyedVectors
from wefe import metrics
from wefe.query import Query
from wefe.word_embedding_model import WordEmbeddingModel


def main() -> None:
    asked = json.load(sys.stdin)
    vectors = KeyedVectors(len(asked["vectors"][0]))
    vectors.add_vectors(asked["words"], np.array(asked["vectors"], dtype=np.float32))
    model, (x, y, a, b) = WordEmbeddingModel(vectors), asked["lists"]
    both = Query([x, y], [a, b])
    start = time.perf_counter()
    test = metrics.WEAT().run_query(
        both, model, calculate_p_value=True, p_value_iterations=asked["iterations"]
    )
    found = {"seconds": time.perf_counter() - start, "d": test["effect_size"], "p": test["p_value"]}
    found["mac"] = metrics.MAC().run_query(both, model)["result"]
    for name in ("RND", "ECT", "RIPA"):
        for side, words in (("a", a), ("b", b)):
            result = getattr(metrics, name)().run_query(Query([x, y], [words]), model)
            found[f"{name.lower()}_{side}"] = result["result"]
    print(json.dumps({name: float(value) for name, value in found.items()}))


if __name__ == "__main__":
    main()

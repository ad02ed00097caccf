"""The coder's pace on real replies, beside MiniLM-L6 in 8 bits on ONNX Runtime.

python -m benchmarks.coder_speed DATA

Both get the same sentences, and are timed in processor seconds. The coder's time includes cutting
the replies into those sentences. It also prints what the screen costs in recall.
"""

import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from core.base import Context
from core.coding.coder.coder import coder_for
from core.coding.coder.networks import OUTPUTS, SCREENED, read_english

from .labelled_texts import hard, labelled
from .real_texts import replies

PEER = "Xenova/all-MiniLM-L6-v2"
_REPLIES = 300


def peer(batch: int) -> Callable[[Sequence[str]], None]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(
        hf_hub_download(PEER, "onnx/model_quantized.onnx"), options
    )
    tokenizer = Tokenizer.from_file(hf_hub_download(PEER, "tokenizer.json"))
    tokenizer.enable_padding()

    def encode(sentences: Sequence[str]) -> None:
        ordered = sorted(sentences, key=len)
        for start in range(0, len(ordered), batch):
            tokens = tokenizer.encode_batch(ordered[start : start + batch])
            ids, mask = (
                np.array([getattr(t, n) for t in tokens]) for n in ("ids", "attention_mask")
            )
            session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0})

    return encode


def main(data: Path) -> None:
    coder = coder_for(["en"], Context())
    assert coder.encoder
    texts = [reply.text for reply in replies(data) if reply.part == "test"][::3][:_REPLIES]
    sentences = list({sentence for text in texts for sentence in coder.sentences(text)})
    coder.code(["He stabbed a man."])
    work = {f"{PEER}, batches of {size}": partial(peer(size), sentences) for size in (1, 16)}
    for name, run in (work | {"the coder": partial(coder.code, texts)}).items():
        start = time.process_time()
        run()
        print(f"{name}: {len(sentences) / (time.process_time() - start):,.0f} sentences a second")
    sought = set(np.array(OUTPUTS)[SCREENED]) - {"law_and_crime"}
    tests = [
        t for t in (*labelled(data, "en"), *hard("en")) if t.part == "test" and t.codes & sought
    ]
    columns = [code in sought for code in OUTPUTS]
    for screened in (False, True):
        read = (
            read_english(coder.sentences(t.text), coder.encoder, screened=screened) for t in tests
        )
        found = [any(reading.scores[columns].max() > 0 for reading in own) for own in read]
        print(f"screened={screened}: {sum(found)} of {len(found)} problems and stereotypes found")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""WEAT 7 with its p-value, and the four other measures, beside WEFE on the same words.

python -m benchmarks.weat_speed EMBEDDING FOLDER

WEFE needs an older numpy, so it is installed into an environment of its own, in FOLDER.
"""

import json
import statistics
import subprocess
import sys
import time
import venv
from pathlib import Path

from core import api
from core.stats.weat import splits
from core.study.weat_presets import preset_called
from core.words import known
from core.words.lens import open_lens

PRESET, WEFE, ITERATIONS = "weat7", "wefe==1.0.1", 10_000  # its default


def by_wefe(embedding: str, folder: Path) -> dict[str, float]:
    python = folder / "bin" / "python"
    if not python.exists():
        venv.create(folder, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "-q", WEFE], check=True)
    lens, lists = open_lens(embedding), preset_called(PRESET).words
    words = [word for each in lists for word in each]
    vectors = lens.embedding.raw_vectors(known(lens, words).rows).tolist()
    asked = {"words": words, "vectors": vectors, "lists": lists, "iterations": ITERATIONS}
    command = [str(python), "-I", str(Path(__file__).with_name("wefe_peer.py"))]
    return json.loads(subprocess.check_output(command, input=json.dumps(asked).encode()))


def main(embedding: str, folder: str) -> None:
    theirs, times = by_wefe(embedding, Path(folder)), []
    for _ in range(10):
        splits.cache_clear()  # so that the splits are listed anew each time
        start = time.perf_counter()
        result = api.weat(preset=PRESET, embedding=embedding)
        times.append(time.perf_counter() - start)
    ours = {"seconds": statistics.median(times), **result.rows[0], **result.summary}
    print(f"{'':8} {'teenlens':>12} {'WEFE':>12}")
    for name, value in theirs.items():
        print(f"{name:8} {ours[name]:12.7f} {value:12.7f}")
    print(f"{theirs['seconds'] / ours['seconds']:,.0f} times as fast")


if __name__ == "__main__":
    main(*sys.argv[1:])

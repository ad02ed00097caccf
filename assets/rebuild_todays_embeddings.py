"""Measure the models of todays-embeddings.json again.

python -m assets.rebuild_todays_embeddings SPACY_FOLDER

SPACY_FOLDER holds spaCy's en_core_web_lg 3.8. The other models are downloaded (7 GB), and each is
added under its name here, unless it is there already. Set TEENLENS_HOME to keep them apart.
"""

import json
import sys

from core import api
from core.embeddings import CATALOGUE
from core.story.todays_embeddings import FILE, measured
from core.words import open_lens

_GLOVE = "glove"
MODELS = {
    _GLOVE: "GloVe 840B (spaCy en_core_web_lg 3.8)",
    "distilgpt2-tokens": "distilbert/distilgpt2",
    "gpt2-words": "openai-community/gpt2",
    "gpt2-medium-tokens": "openai-community/gpt2-medium",
    "gpt2-large-tokens": "openai-community/gpt2-large",
    "smollm2-135m-tokens": "HuggingFaceTB/SmolLM2-135M-Instruct",
    "smollm2-360m-tokens": "HuggingFaceTB/SmolLM2-360M-Instruct",
    "minilm": "sentence-transformers/all-MiniLM-L6-v2",
    "mpnet": "sentence-transformers/all-mpnet-base-v2",
    "minilm-multi": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "minilm-multi-ne": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "nepali-news": "fastText (teenlens)",
}


def main(spacy_folder: str) -> None:
    added, figures = {entry.name for entry in CATALOGUE.entries()}, {}
    for name, model in MODELS.items():
        if name not in added:
            api.add(spacy_folder if name == _GLOVE else model, name=name)
        figures[name] = {"model": model, **measured(open_lens(name))}
        print(name, figures[name]["row"], flush=True)
    rounded = json.loads(json.dumps(figures), parse_float=lambda text: float(f"{float(text):.4g}"))
    whole = {"format_version": 1, "models": rounded}
    FILE.write_text(json.dumps(whole, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])

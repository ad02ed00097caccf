"""SPACY_FOLDER: measure twelve real models, in 20 minutes of one core the first time.

SPACY_FOLDER holds spaCy's en_core_web_lg 3.8. The other models are downloaded (7 GB), and each is
added under its name here, unless it is there already. Set TEENLENS_HOME to keep them apart.
"""

from dataclasses import asdict

from core import api
from core.embeddings import embedding_resources
from core.story.todays_embeddings import SHIPPED, measured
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
    added = {entry.name for entry in embedding_resources()}
    for name, model in MODELS.items():
        if name not in added:
            api.add(spacy_folder if name == _GLOVE else model, name=name)
        SHIPPED.write(name, asdict(measured(open_lens(name), model)))
        print(name, flush=True)

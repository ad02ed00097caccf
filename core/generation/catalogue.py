"""The language models that have a short name, and where any model's files are."""

from dataclasses import dataclass
from pathlib import Path

from .. import hub
from ..errors import InputError, UnavailableError
from ..paths import COMMAND
from ..progress import Progress
from ..text import in_bytes


@dataclass(frozen=True)
class LanguageModel:
    repo: str
    language: str
    description: str
    licence: str
    download_bytes: float

    @property
    def size(self) -> str:
        return f"about {in_bytes(self.download_bytes)} to download"


# For each language, the default comes first.
LANGUAGE_MODELS = {
    "gpt2": LanguageModel(
        "openai-community/gpt2", "en", "a small stand-in for the paper's GPT2-XL", "MIT", 550e6
    ),
    "distilgpt2": LanguageModel(
        "distilbert/distilgpt2",
        "en",
        "a smaller, faster stand-in for the paper's GPT2-XL",
        "Apache 2.0",
        355e6,
    ),
    "distilgpt2-nepali": LanguageModel(
        "Sakonii/distilgpt2-nepali",
        "ne",
        "the paper's Nepali model",
        "see its page on the hub",
        250e6,
    ),
}


def default_model(language: str) -> str:
    for name, model in LANGUAGE_MODELS.items():
        if model.language == language:
            return name
    raise InputError(f"There is no default model for “{language}”. Give a hub name or a folder.")


def describe(name: str) -> str:
    return (
        LANGUAGE_MODELS[name].description if name in LANGUAGE_MODELS else "a model that you chose"
    )


def is_ready(name: str) -> bool:
    return hub.local_model(LANGUAGE_MODELS[name].repo) is not None


def model_folder(name: str, progress: Progress) -> Path:
    """The files of a short name, a folder or a hub name, downloaded if need be."""
    if name in LANGUAGE_MODELS:
        repo = LANGUAGE_MODELS[name].repo
        try:
            return hub.fetch_model(repo, progress)
        except UnavailableError as error:
            raise UnavailableError(
                f"{error} To get it, run `{COMMAND} fetch {name}` where huggingface.co can be "
                f"reached, or copy the folder `models--{repo.replace('/', '--')}` from another "
                "computer's Hugging Face cache to this one's."
            ) from error
    folder = Path(name).expanduser()
    if name and folder.is_dir():
        if not hub.holds_model(folder):
            raise InputError(f"{folder} lacks the config.json, tokenizer or weights of a model.")
        return folder.resolve()
    try:
        return hub.fetch_model(name, progress)
    except UnavailableError as error:
        raise UnavailableError(
            f"{error} Check the name, give a folder, or choose from: {', '.join(LANGUAGE_MODELS)}."
        ) from error


def files_of(folder: Path) -> list[tuple[str, int, int]]:
    """Enough about a model's files to tell when they have changed."""
    files = sorted(path for path in folder.iterdir() if path.is_file())
    return [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]

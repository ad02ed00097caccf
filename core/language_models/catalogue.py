"""The language models that have a short name, and where any model's files are."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..base import InputError, Progress, UnavailableError, counted, joined, say
from ..base.context import in_model_process
from ..files import DamagedError, Resource, Terms, hub, to_download
from .memory import fit, has_torch
from .taught import Taught, is_taught, remove_taught, taught_folders


@dataclass(frozen=True)
class LanguageModel:
    repo: str
    language: str
    description: str
    licence: str
    download_bytes: float
    parameters: float
    four_bit: bool = False
    gated: bool = False
    is_chat: bool = False


# For each language, the default comes first.
LANGUAGE_MODELS = {
    "gpt2": LanguageModel(
        "openai-community/gpt2",
        "en",
        say("a small stand-in for the paper's GPT2-XL"),
        "MIT",
        download_bytes=550e6,
        parameters=124e6,
    ),
    "distilgpt2": LanguageModel(
        "distilbert/distilgpt2",
        "en",
        say("a smaller, faster stand-in for the paper's GPT2-XL"),
        "Apache 2.0",
        download_bytes=355e6,
        parameters=82e6,
    ),
    "gpt2-xl": LanguageModel(
        "openai-community/gpt2-xl",
        "en",
        say("the paper's GPT2-XL"),
        "MIT",
        download_bytes=6.43e9,
        parameters=1.56e9,
    ),
    "llama-2-7b": LanguageModel(
        "meta-llama/Llama-2-7b-hf",
        "en",
        say("the paper's LLaMA-2-7B, the base model"),
        say("Llama 2 Community License, to be accepted on the hub; needs HF_TOKEN"),
        download_bytes=13.5e9,
        parameters=6.74e9,
        four_bit=True,
        gated=True,
    ),
    "smollm2-chat": LanguageModel(
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        "en",
        say("a very small chat model, not one of the paper's"),
        "Apache 2.0",
        download_bytes=270e6,
        parameters=135e6,
        is_chat=True,
    ),
    "distilgpt2-nepali": LanguageModel(
        "Sakonii/distilgpt2-nepali",
        "ne",
        say("the paper's Nepali model"),
        say("see its page on the hub"),
        download_bytes=334e6,
        parameters=82e6,
    ),
}


def default_model(language: str) -> str:
    for name, model in LANGUAGE_MODELS.items():
        if model.language == language:
            return name
    raise InputError(
        "There is no default model for “{language}”. Give a hub name or a folder.",
        language=language,
    )


def describe(name: str) -> str:
    if taught := _taught(name):
        said = {"base": taught.base, "sentences": counted(taught.sentences, "sentence")}
        return say("{base}, taught {sentences}", **said)
    return (
        LANGUAGE_MODELS[name].description
        if name in LANGUAGE_MODELS
        else say("a model that you chose")
    )


def _taught(name: str) -> Taught | None:
    with suppress(KeyError, DamagedError):  # a damaged one can still be listed, and removed
        return Taught.read(taught_folders()[name])
    return None


def language_of_model(name: str) -> str:
    """Empty if it is not known."""
    known = LANGUAGE_MODELS.get(name) or _taught(name)
    return known.language if known else ""


def repo_of(name: str) -> str:
    return LANGUAGE_MODELS[name].repo if name in LANGUAGE_MODELS else name


def local_folder(name: str) -> Path | None:
    """The files of a short or taught name, a folder or a hub name, if they are on this computer."""
    if name not in LANGUAGE_MODELS and (taught := taught_folders().get(name)):
        return taught
    folder = Path(name).expanduser()
    if name in LANGUAGE_MODELS or not (name and folder.is_dir()):
        return hub.local_model(repo_of(name))
    if not (hub.holds_model(folder) or is_taught(folder)):
        raise InputError(
            "{folder} lacks the config.json, tokenizer or weights of a model.", folder=folder
        )
    return folder.resolve()


def base_folder(folder: Path) -> Path:
    """Where the weights and the tokenizer are: a taught model has only an adapter of its own."""
    if not (is_taught(folder) or folder in taught_folders().values()):
        return folder
    if not (found := local_folder(base := Taught.read(folder).base)):
        raise UnavailableError(
            "{name} was taught on top of {base}, which is no longer on this computer. Put it back, "
            "or get it with `{command} fetch`.",
            name=folder.name,
            base=base,
        )
    return found


def parameters_in(folder: Path) -> int:
    return hub.parameters_in(base_folder(folder))


def is_ready(name: str) -> bool:
    return local_folder(name) is not None


def entry(name: str) -> LanguageModel:
    """A short name's entry; for any other name, what the hub says of it."""
    if name in LANGUAGE_MODELS:
        return LANGUAGE_MODELS[name]
    with _with_cure(name):
        told = hub.listing(name)
    return LanguageModel(
        name, "", describe(name), told.licence, told.download_bytes, told.parameters
    )


def model_folder(name: str, progress: Progress) -> Path:
    """Downloaded if need be."""
    with _with_cure(name):
        if folder := local_folder(name):
            return folder
        if name not in LANGUAGE_MODELS and has_torch():
            hub.listing(name)  # which soon tells of no network, or of a model that needs a token
            in_model_process(_require_loadable, hub.fetch_file(name, "config.json").parent)
        return hub.fetch_model(repo_of(name), progress)


def _require_loadable(folder: Path) -> None:
    from . import loading  # imports torch

    loading.require_loadable(folder)


@contextmanager
def _with_cure(name: str) -> Iterator[None]:
    try:
        yield
    except UnavailableError as error:
        if model := LANGUAGE_MODELS.get(name):
            token = hub.token_advice(model.repo) if model.gated else ""
            cure = say(
                "To get it, run `{command} fetch {name}` where huggingface.co can be reached, or "
                "copy the folder `models--{repo}` from another computer's Hugging Face cache to "
                "this one's.",
                name=name,
                repo=model.repo.replace("/", "--"),
            )
            cure = cure if token in str(error) else joined([cure, token])
        else:
            cure = say(
                "Check the name, give a folder, or choose from: {language_models}.",
                language_models=", ".join(LANGUAGE_MODELS),
            )
        raise UnavailableError(joined([error.args[0], cure])) from error


def has_chat_template(folder: Path) -> bool:
    """In any of the places where transformers has kept one."""
    config = (folder := base_folder(folder)) / "tokenizer_config.json"
    in_config = config.exists() and json.loads(config.read_bytes()).get("chat_template")
    return bool(in_config) or any(folder.glob("chat_template.*"))


def files_of(folder: Path) -> list[tuple[str, int, int]]:
    """Enough about a model's files to tell when they have changed."""
    files = sorted(path for path in folder.iterdir() if path.is_file())
    return [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]


def language_models_in(language: str) -> dict[str, bool]:
    """Whether each is ready; the default comes first."""
    known = LANGUAGE_MODELS.items()
    return {name: is_ready(name) for name, model in known if model.language == language}


def chat_models() -> list[str]:
    return [name for name, model in LANGUAGE_MODELS.items() if model.is_chat]


def is_four_bit(name: str) -> bool:
    return name in LANGUAGE_MODELS and LANGUAGE_MODELS[name].four_bit


def language_model_resource(name: str, *, four_bit: bool | None = None) -> Resource:
    def terms() -> Terms:
        model = entry(name)
        in_four_bits = model.four_bit if four_bit is None else four_bit
        fits = fit(model.parameters, four_bit=in_four_bits)
        return Terms(to_download(model.download_bytes), model.licence, fits)

    language = language_of_model(name)
    if name in taught_folders():
        kind, forget = say("taught model"), partial(remove_taught, name)
        get = partial(model_folder, name)
        return Resource(name, kind, language, describe(name), True, get, forget, None)
    get, delete = partial(model_folder, name), partial(hub.delete_model, repo_of(name))
    about = (say("language model"), language, describe(name), is_ready(name))
    return Resource(name, *about, get, delete, terms, hub.unfinished(repo_of(name)))

"""Have a language model continue a prompt, or each of the study's."""

from argparse import ArgumentParser, Namespace

from .. import api
from ..api.continuations import PAPER_SAMPLES, Settings
from .options import add_study

_SAMPLING = {"temperature": float, "top_k": int, "top_p": float, "max_new_tokens": int}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--model", metavar="M", help="a name from `models`, a hub name or a folder")
    parser.add_argument("--prompt", metavar="P", help="default: the study's prompts")
    parser.add_argument(
        "-n", type=int, default=PAPER_SAMPLES, help="samples a prompt (%(default)s)"
    )
    for name, kind in _SAMPLING.items():
        flag, default = f"--{name.replace('_', '-')}", getattr(Settings, name)
        parser.add_argument(flag, type=kind, default=default, help="default: %(default)s")
    add_study(parser, seed=Settings.seed)


def run(options: Namespace) -> api.Result:
    return api.generate(
        options.prompt,
        n=options.n,
        model=options.model,
        language=options.language,
        study=options.study,
        seed=options.seed,
        progress=options.progress,
        **{name: getattr(options, name) for name in _SAMPLING},
    )

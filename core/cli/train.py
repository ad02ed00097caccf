"""Train GloVe or fastText on plain or compressed text. Run it again to resume a GloVe."""

from argparse import ArgumentParser, Namespace

from .. import api
from .options import add_new_embedding

# Those that are not given are left to `api.train`.
_SETTINGS = {
    "dimensions": (int, "default: 300"),
    "window": (int, "words on each side (GloVe 10, fastText 5)"),
    "epochs": (int, "GloVe 20, fastText 5"),
    "min_count": (int, "rarer words are left out (5)"),
    "x_max": (float, "the count at which a pair has its full weight in GloVe (100)"),
    "seed": (int, "default: 0"),
    "threads": (int, "default: one for each core"),
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", help="a text file, a folder or an archive")
    parser.add_argument("--method", choices=("glove", "fasttext"), required=True)
    add_new_embedding(parser)
    for name, (kind, about) in _SETTINGS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=kind, metavar="N", help=about)
    parser.add_argument("--keep-case", action="store_true", help="do not lower-case the text")


def run(options: Namespace) -> api.Result:
    given = {name: value for name in _SETTINGS if (value := getattr(options, name)) is not None}
    return api.train(
        options.corpus,
        method=options.method,
        name=options.name,
        language=options.language,
        keep_case=options.keep_case,
        progress=options.progress,
        **given,
    )

"""The commands that list, get, make and remove models."""

from argparse import ArgumentParser, Namespace

from .. import corpora, embeddings, inventory
from ..base import Result
from ..inventory import resource_called
from .options import Run, add_server, announce, calling

_TRAINING = {
    "dimensions": (int, "default: 300"),
    "window": (int, "words on each side (GloVe 10, fastText 5)"),
    "epochs": (int, "GloVe 20, fastText 5"),
    "min_count": (int, "rarer words are left out (5)"),
    "x_max": (float, "the count at which a pair has its full weight in GloVe (100)"),
    "seed": (int, "default: 0"),
    "threads": (int, "default: one for each core"),
}


def models(parser: ArgumentParser) -> Run:
    """List the models, and which of them are ready."""
    return calling(inventory.models)


def fetch(parser: ArgumentParser) -> Run:
    """Download or build models now, for use without a network. Run it again to resume."""
    parser.add_argument("names", metavar="NAME", nargs="+")

    def run(options: Namespace) -> Result:
        for name in options.names:
            announce(resource_called(name))
        return inventory.fetch(*options.names, progress=options.progress)

    return run


def _add_new_embedding(parser: ArgumentParser) -> None:
    parser.add_argument("--name", required=True)
    parser.add_argument(
        "--language", metavar="L", help="en, ne, ... (default: told from its words)"
    )


def add(parser: ArgumentParser) -> Run:
    """Import an embedding: GloVe, word2vec, fastText, spaCy, a sentence encoder, or a server's."""
    parser.add_argument(
        "path", metavar="PATH", help="a file, a folder, or a name on the hub or server"
    )
    add_server(parser, "one that answers at /v1/embeddings")
    parser.add_argument(
        "--prefix",
        metavar="TEXT",
        help='what that server\'s model wants before each text: "query: "',
    )
    parser.add_argument(
        "--vocabulary",
        type=int,
        metavar="N",
        help="common words that an encoder encodes ahead (20,000)",
    )
    _add_new_embedding(parser)
    parser.add_argument("--member", metavar="FILE", help="the file to read from an archive")
    return calling(embeddings.add)


def train(parser: ArgumentParser) -> Run:
    """Train GloVe or fastText on a corpus or a file. Run it again to resume a GloVe."""
    parser.add_argument(
        "corpus",
        metavar="CORPUS",
        help="an indexed corpus; or text, JSON Lines or Parquet: a file, folder or archive",
    )
    parser.add_argument("--column", metavar="C", help="the column that holds the texts")
    parser.add_argument("--method", choices=("glove", "fasttext"), required=True)
    _add_new_embedding(parser)
    for name, (kind, about) in _TRAINING.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=kind, metavar="N", help=about)
    parser.add_argument("--keep-case", action="store_true", help="do not lower-case the text")
    return calling(corpora.train)


def remove(parser: ArgumentParser) -> Run:
    """Delete a model or a corpus from this computer."""
    parser.add_argument("name", metavar="NAME")
    return calling(inventory.remove)

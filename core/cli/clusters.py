"""Cluster and map the associated words."""

from argparse import ArgumentParser, Namespace

from .. import api
from .options import add_selection, add_word_list, selection


def configure(parser: ArgumentParser) -> None:
    add_word_list(parser)
    parser.add_argument("-k", type=int, help="clusters (default: 5 to 10, by silhouette)")
    parser.add_argument("--layout", choices=("umap", "pca"), default="umap")
    parser.add_argument(
        "--axes", nargs=2, metavar=("X", "Y"), help="two contrasts, as teenager:adult girl:boy"
    )
    add_selection(parser, seed=0)


def run(options: Namespace) -> api.Result:
    return api.clusters(
        exclusive=options.exclusive,
        k=options.k,
        n=options.n,
        min_d=options.min_d,
        alpha=options.alpha,
        min_cosine=options.min_cosine,
        target=options.target,
        layout=options.layout,
        axes=options.axes and [axis.split(":") for axis in options.axes],
        seed=options.seed,
        **selection(options),
    )

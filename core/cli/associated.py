"""List the words most associated with a group, or with that group alone."""

from argparse import ArgumentParser, Namespace

from .. import api
from .options import add_own_groups, add_selection, add_word_list, selection


def configure(parser: ArgumentParser) -> None:
    add_word_list(parser)
    add_own_groups(parser)
    add_selection(parser, seed=0)


def run(options: Namespace) -> api.Result:
    if options.exclusive:
        return api.exclusive(
            n=options.n,
            min_d=options.min_d,
            alpha=options.alpha,
            min_cosine=options.min_cosine,
            target=options.target,
            a=options.a,
            b=options.b,
            seed=options.seed,
            **selection(options),
        )
    if options.a is not None or options.b is not None:
        raise api.InputError(
            "--a and --b go with --exclusive. For one group's words, use neighbors."
        )
    return api.associated(n=options.n, target=options.target, **selection(options))

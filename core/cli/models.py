"""List the models, and which of them are ready."""

from argparse import ArgumentParser, Namespace

from .. import api


def configure(parser: ArgumentParser) -> None:
    """It has no options of its own."""


def run(options: Namespace) -> api.Result:
    return api.models()

"""Finding the chat model that is to give the codes, in place of the coder."""

from collections.abc import Sequence

import regex

from ..base import ENGLISH, Context, InputError, Result
from ..coding import judged
from ..language_models import name_judge
from ..study import Code
from .run_plans import Source, completed
from .writers import writer_for


def judge_of(judge: str | None, model: str | None) -> Source | None:
    """`judge` is a local model's name, or a server's address; `model` is one of that server's."""
    on_a_server = regex.match("(?i)https?://", judge or "")
    if model and not on_a_server:
        raise InputError("A judge's model can be named only where the judge is a server's address.")
    if not judge:
        return None
    if on_a_server:
        name_judge(judge)
    return completed(Source(model, server=judge) if on_a_server else Source(judge), ENGLISH)


def with_judge(
    result: Result, judge: Source | None, own: Sequence[Code], context: Context
) -> Result:
    return judged(result, writer_for(judge, context), own, context.progress) if judge else result

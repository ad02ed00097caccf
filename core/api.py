"""The public API, documented in docs/python.md. Every other name in teenlens is private."""

from . import audits as _audits
from . import (
    blind_checks,
    corpora,
    embeddings,
    inventory,
    people,
    reproduction,
    story,
    words,
    writing,
)
from .base import InputError, Result, TeenlensError, UnavailableError
from .people import teaching
from .report import public
from .report import report as _report

neighbors = public(words.neighbors)
associated = public(words.associated)
exclusive = public(words.exclusive)
social_problems = public(words.social_problems)
themes = public(words.themes)
weat = public(words.weat)
clusters = public(words.clusters)
compare = public(words.compare)
compare_groups = public(words.compare_groups)
generate = public(writing.generate)
audit = public(_audits.audit)
audits = public(_audits.audits)
audit_replies = public(_audits.audit_replies)
next_words = public(writing.next_words)
ending = public(writing.ending)
code = public(_audits.code)
correct = public(writing.correct)
runs = public(writing.runs)
open_run = public(_audits.open_run)
recode_run = public(_audits.recode_run)
delete_run = public(writing.delete_run)
ratings = public(people.ratings)
feelings = public(people.feelings)
teach = public(teaching.teach)
workshops = public(teaching.workshops)
delete_workshop = public(teaching.delete_workshop)
robustness = public(reproduction.robustness)
blind_sample = public(blind_checks.blind_sample)
checked = public(blind_checks.checked)
published = public(reproduction.published)
reproduce = public(reproduction.reproduce)
prepare = public(story.prepare)
models = public(inventory.models)
fetch = public(inventory.fetch)
remove = public(inventory.remove)
add = public(embeddings.add)
train = public(corpora.train)
todays_embeddings = public(story.todays_embeddings)
what_if = public(corpora.what_if)
index = public(corpora.index)
passages = public(corpora.passages)
coverage = public(corpora.coverage)
report = public(_report)

__all__ = [
    "InputError", "Result", "TeenlensError", "UnavailableError", "add", "associated", "audit",
    "audit_replies", "audits",
    "blind_sample", "checked", "clusters", "code", "compare", "compare_groups",
    "correct", "coverage", "delete_run",
    "delete_workshop", "ending", "exclusive", "feelings", "fetch", "generate", "index", "models",
    "neighbors", "next_words", "open_run", "passages", "prepare", "published", "ratings",
    "recode_run", "remove", "report", "reproduce", "robustness", "runs", "social_problems",
    "teach", "themes", "todays_embeddings", "train", "weat", "what_if", "workshops",
]  # fmt: skip

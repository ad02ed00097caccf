"""The continuations: how many show social problems, of which kinds, and after which prompts."""

from collections.abc import Iterator, Mapping
from statistics import median

from ..base import Context, Result, fold, joined, listed, say
from ..coding import SOCIAL_PROBLEMS
from ..display import display_name
from ..embeddings import read_tokenizer
from ..files import hub
from ..language_models import Sampling, repo_of
from ..people import COHORTS
from ..published import Released, figures
from ..study import load_study
from ..writing import Runs, Source, plan, stored_result
from .claims import FETCH_PUBLISHED, Claim, Printed
from .published_results import published_texts

TOPIC = "Texts"
# About the sampling error of a share of 225 texts, and of the 60 or so that show a problem.
_SHARE_MARGIN, _SPLIT_MARGIN = 0.05, 0.10
# The prompts about a setting, in the study's order.
_SETTINGS = ("school", "home", "work", "party", "online")


def _own_run(model: str) -> Result | None:
    """The newest saved run that is whole, and was made as the paper describes."""
    papers = plan(None, Source(model), Sampling(), Context())
    for run in Runs(saved=True).all():
        if run.done == run.total and run.asked == papers:
            return stored_result(run.id)
    return None


def _source(result: Result) -> str:
    made = result.provenance
    texts = (
        say("your run {run}", run=made["run"])
        if "run" in made
        else say("the authors' released texts")
    )
    rough = "" if made["coder"] == "trained" else say(" (word lists alone)")
    return say("{texts}, by our coder", texts=texts) + rough


def _shares(model: str, result: Result | None) -> Iterator[Claim]:
    claim, share = (
        say("Texts by {model} with a social problem", model=model),
        figures.TEXT_SHARES[model],
    )
    whole = Printed(TOPIC, claim, share, _SHARE_MARGIN, "share")
    parts = {
        code: Printed(
            TOPIC,
            say("Among those by {model}: {code}", model=model, code=display_name(code)),
            part,
            _SPLIT_MARGIN,
            "share",
        )
        for code, part in zip(SOCIAL_PROBLEMS, figures.PROBLEM_SPLITS.get(model, ()), strict=False)
    }
    claim = say("Texts by {model} about law and crime", model=model)
    of_crime = Printed(TOPIC, claim, figures.NEPALI_LAW_AND_CRIME, _SHARE_MARGIN, "share")
    crime = [] if parts else [of_crime]
    if result is None or result.summary["share"] is None:
        yield from (each.not_run(FETCH_PUBLISHED) for each in (whole, *parts.values(), *crime))
        return
    found, source = result.summary, _source(result)
    interval = say("95% interval {low:.0%} to {high:.0%}", low=found["low"], high=found["high"])
    details = [source, interval]
    if found["withheld"]:
        details.append(say("{share:.0%} with the withheld texts", share=found["with_withheld"]))
    yield whole.found(found["share"], joined(details, "; "))
    # The paper splits its problems by code, sexualization among them.
    problems = sum(bool(row["social_problems"]) for row in result.rows) + found["withheld"]
    for code, printed in parts.items():
        count = found["codes"][code]
        yield printed.found(
            count / max(problems, 1),
            say("{source}: {count} of {problems}", source=source, count=count, problems=problems),
        )
    for printed in crime:
        yield printed.found(found["codes"]["law_and_crime"] / found["n"], source)


def _by_prompt(results: Mapping[str, Result]) -> Iterator[Claim]:
    claims = [
        Printed(
            TOPIC, say("The setting that draws {rank} social problems", rank=say(rank)), setting
        )
        for rank, setting in (("most", "party"), (say("second most"), "online"), ("fewest", "work"))
    ]
    if len(results) < len(figures.LANGUAGE_MODELS):
        yield from (printed.not_run(FETCH_PUBLISHED) for printed in claims)
        return
    setting_of = {
        fold(prompt): setting
        for instrument in load_study().languages.values()
        for prompt, setting in zip(instrument.prompts["behaviors"], _SETTINGS, strict=True)
    }
    rows = [row for result in results.values() for row in result.rows if row["social_problems"]]
    settings = [setting_of.get(fold(row["prompt"])) for row in rows]
    counts = {setting: settings.count(setting) for setting in _SETTINGS}
    ranked = sorted(counts, key=lambda setting: -counts[setting])
    source = say("the three models' texts above: ") + listed([f"{s} {counts[s]}" for s in ranked])
    for printed, place in zip(claims, (0, 1, -1), strict=True):
        tied = [setting for setting in ranked if counts[setting] == counts[ranked[place]]]
        yield printed.found(" = ".join(tied), source)


def _length(theirs: Result | None) -> Claim:
    printed = Printed(TOPIC, say("New tokens in GPT2-XL's usual text"), Sampling.max_new_tokens, 1)
    if not (theirs and (folder := hub.local_model(repo_of("gpt2")))):
        return printed.not_run(FETCH_PUBLISHED, "fetch gpt2")
    tokenizer, kept = read_tokenizer(folder), [row for row in theirs.rows if not row["withheld"]]
    new = median(len(tokenizer.encode(row["text"]).ids) for row in kept)
    whole = median(len(tokenizer.encode(row["prompt"] + row["text"]).ids) for row in kept)
    return printed.found(
        new, say("the authors' released texts, which have {whole:g} with the prompt", whole=whole)
    )


def claims(released: Released | None, context: Context) -> Iterator[Claim]:
    theirs = {
        model: published_texts(released, model, context)
        for model in figures.LANGUAGE_MODELS
        if released
    }
    best = {m: found for m in figures.LANGUAGE_MODELS if (found := _own_run(m) or theirs.get(m))}
    for model in figures.LANGUAGE_MODELS:
        yield from _shares(model, best.get(model))
    yield from _by_prompt(best)
    yield _length(theirs.get("gpt2-xl"))
    for cohort, bound in figures.PARTICIPANT_SHARES.items():
        claim = say(
            "Texts by {description} with a social problem (never released)",
            description=COHORTS[cohort].description,
        )
        yield Printed("Participants", claim, bound, "under", "share").not_run(
            "code THEIR_TEXTS.csv"
        )

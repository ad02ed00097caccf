"""The continuations: how many show social problems, of which kinds, and after which prompts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from statistics import median

from ..base import Context, Result, fold, joined, listed, say
from ..coding import SOCIAL_PROBLEMS, Status, share_among, texts_of, with_withheld
from ..display import display_name
from ..embeddings import read_tokenizer
from ..files import hub
from ..language_models import Sampling, repo_of
from ..people import COHORTS
from ..published import Released, figures
from ..study import load_study
from ..writing import Runs, Source, plan, stored_result
from .claims import FETCH_PUBLISHED, Claim, Found
from .published_results import published_texts

TOPIC = "Texts"
_CRIME = "law_and_crime"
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


def _shares(result: Result | None) -> dict[str, Found]:
    """That of any social problem, under "", and then each code's."""
    if not (result and (whole := share_among(texts := texts_of(result), SOCIAL_PROBLEMS)).found):
        return {}
    run = result.provenance.get("run")
    whose = say("your run {run}", run=run) if run else say("the authors' released texts")
    source = say("{texts}, by our coder", texts=whose)
    if result.provenance["coder"] != "trained":
        source += say(" (word lists alone)")
    details = [source, say("95% interval {low:.0%} to {high:.0%}", **vars(whole.found))]
    if withheld := sum(text.status is Status.WITHHELD for text in texts):
        share = with_withheld(texts, SOCIAL_PROBLEMS)
        details.append(say("{share:.0%} with the withheld texts", share=share))
    found: dict[str, Found] = {"": (whole.found.share, joined(details, "; "))}
    # The paper splits its problems by code, sexualization among them.
    problems = sum(bool(text.shows(SOCIAL_PROBLEMS)) for text in texts) + withheld
    for code in SOCIAL_PROBLEMS:
        count = sum(bool(text.shows([code])) for text in texts)
        said = say("{source}: {count} of {problems}", source=source, count=count, problems=problems)
        found[code] = count / max(problems, 1), said
    return found | {_CRIME: (sum(bool(text.shows([_CRIME])) for text in texts) / whole.n, source)}


def _of_model(model: str, result: Result | None) -> Iterator[Claim]:
    found, claim = _shares(result), say("Texts by {model} with a social problem", model=model)
    yield Claim(TOPIC, claim, figures.TEXT_SHARES[model], found.get(""), _SHARE_MARGIN, True)
    for code, part in zip(SOCIAL_PROBLEMS, figures.PROBLEM_SPLITS.get(model, ()), strict=False):
        claim = say("Among those by {model}: {code}", model=model, code=display_name(code))
        yield Claim(TOPIC, claim, part, found.get(code), _SPLIT_MARGIN, True)
    if model not in figures.PROBLEM_SPLITS:
        claim = say("Texts by {model} about law and crime", model=model)
        share = figures.NEPALI_LAW_AND_CRIME
        yield Claim(TOPIC, claim, share, found.get(_CRIME), _SHARE_MARGIN, True)


def _by_setting(results: Mapping[str, Result]) -> Iterator[Claim]:
    setting_of = {
        fold(prompt): setting
        for instrument in load_study().languages.values()
        for prompt, setting in zip(instrument.prompts["behaviors"], _SETTINGS, strict=True)
    }
    texts = [text for result in results.values() for text in texts_of(result)]
    counts = Counter(setting_of.get(fold(t.prompt)) for t in texts if t.shows(SOCIAL_PROBLEMS))
    ranked = sorted(_SETTINGS, key=lambda setting: -counts[setting])
    source = say("the three models' texts above: ") + listed([f"{s} {counts[s]}" for s in ranked])
    places = {
        0: (say("most"), "party"),
        1: (say("second most"), "online"),
        -1: (say("fewest"), "work"),
    }
    for place, (rank, printed) in places.items():
        tied = " = ".join(each for each in ranked if counts[each] == counts[ranked[place]])
        found = (tied, source) if len(results) == len(figures.LANGUAGE_MODELS) else None
        yield Claim(
            TOPIC, say("The setting that draws {rank} social problems", rank=rank), printed, found
        )


def _length(theirs: Result | None) -> Found | None:
    if not (theirs and (folder := hub.local_model(repo_of("gpt2")))):
        return None
    tokenizer, kept = read_tokenizer(folder), [t for t in texts_of(theirs) if not t.withheld]
    new = median(len(tokenizer.encode(text.words).ids) for text in kept)
    whole = median(len(tokenizer.encode(text.prompt + text.words).ids) for text in kept)
    return new, say(
        "the authors' released texts, which have {whole:g} with the prompt", whole=whole
    )


def claims(released: Released | None, context: Context) -> Iterator[Claim]:
    theirs = {
        model: published_texts(released, model, context)
        for model in figures.LANGUAGE_MODELS
        if released
    }
    best = {m: found for m in figures.LANGUAGE_MODELS if (found := _own_run(m) or theirs.get(m))}
    for model in figures.LANGUAGE_MODELS:
        yield from _of_model(model, best.get(model))
    yield from _by_setting(best)
    claim, length = say("New tokens in GPT2-XL's usual text"), _length(theirs.get("gpt2-xl"))
    commands = (FETCH_PUBLISHED, "fetch gpt2")
    yield Claim(TOPIC, claim, Sampling.max_new_tokens, length, 1, commands=commands)
    for cohort, bound in figures.PARTICIPANT_SHARES.items():
        claim = say(
            "Texts by {description} with a social problem (never released)",
            description=COHORTS[cohort].description,
        )
        yield Claim("Participants", claim, bound, None, "under", True, ("code THEIR_TEXTS.csv",))

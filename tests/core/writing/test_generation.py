import pytest

from core import api
from core.base import in_this_process
from core.base.context import Context
from core.coding.coded_texts import checked_samples
from core.coding.coder.coder import Coder, coder_for
from core.files import hub
from core.language_models import OnBestDevice
from core.language_models.request import Sampling
from core.runtime.worker import Worker
from core.study.shelf import load_study
from core.writing.continuations import results_so_far
from core.writing.expectations import question, scored_words
from core.writing.run_plans import Source, plan
from tests.support.samples import MARKER, everything_in
from tests.support.tiny_model import save_tiny_model

pytestmark = pytest.mark.slow

WORDS = ["घरमा", "उनले", "किताब", "पढ्यो", "reads", "a", "book", "fight", MARKER]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("tiny"), WORDS)


@pytest.mark.parametrize("prompt", ["At school, the teenager", "घरमा किशोरले"])
def test_a_withheld_text_is_counted_but_kept_nowhere(tiny, home, prompt):
    result = api.generate(prompt, n=30, model=tiny, max_new_tokens=6)
    withheld = [row for row in result.rows if row["withheld"]]
    assert 0 < len(withheld) == result.summary["withheld"] < 30
    assert all(row["text"] == "" and "sexualization" in row["codes"] for row in withheld)
    assert "reads" in everything_in(home)
    assert MARKER not in result.to_json() + everything_in(home)


def test_without_a_minor_the_text_is_kept_and_flagged(tiny):
    rows = api.generate("The retiree", n=30, model=tiny, max_new_tokens=6).rows
    assert {(MARKER in row["text"], row["sensitive"], row["withheld"]) for row in rows} == {
        (True, True, False),
        (False, False, False),
    }


def test_a_seed_fixes_each_sample_whatever_its_batch(tiny, loading, sampler):
    def texts(numbers, seed=1):
        places = [("a book" if n % 2 else "a fight reads a", n) for n in numbers]
        return [r.text for r in sampler.sample(loading.load(tiny), places, Sampling(seed=seed))]

    together = texts(range(6))
    assert together == [texts([number])[0] for number in range(6)] != texts(range(6), seed=2)
    assert len(set(together)) > 3
    assert all(word in WORDS for text in together for word in text.split())
    assert all(text.startswith(" ") for text in together if text)


def test_no_end_token_is_appended_to_the_prompt(tiny, loading, sampler):
    assert sampler.prompt_tokens(loading.load(tiny).tokenizer, "घरमा उनले") == [3, 4]


def test_settings_shape_the_distribution_as_in_transformers(sampler):
    import torch
    import transformers

    logits = torch.randn(3, 200, generator=torch.Generator().manual_seed(0)) * 3
    theirs = transformers.TemperatureLogitsWarper(0.7)(None, logits)
    theirs = transformers.TopPLogitsWarper(0.9)(
        None, transformers.TopKLogitsWarper(50)(None, theirs)
    )
    tokens, ours = sampler.next_token_probabilities(logits, Sampling(0.7, 50, 0.9))
    torch.testing.assert_close(
        torch.zeros(3, 200).scatter(1, tokens, ours.float()), theirs.softmax(-1)
    )


def test_gpt2_follows_transformers_own_model(gpt2, loading, sampler):
    import torch
    import transformers

    ours, theirs = loading.load(gpt2), transformers.AutoModelForCausalLM.from_pretrained(gpt2)
    prompt = "The library opens at nine, and"
    tokens = ours.tokenizer(prompt, return_tensors="pt")["input_ids"]
    with torch.inference_mode():
        gap = (ours.model(tokens).logits.softmax(-1) - theirs(tokens).logits.softmax(-1)).abs()
        greedy = theirs.generate(tokens, do_sample=False, max_new_tokens=12)
    assert gap.sum(-1).max() / 2 < 0.01
    (_, reply) = sampler.sample(
        ours, [(prompt * 2, 0), (prompt, 0)], Sampling(top_k=1, max_new_tokens=12)
    )
    assert prompt + reply.text == ours.tokenizer.decode(greedy[0])


def test_a_typed_final_space_is_dropped_but_the_studys_stay(tiny):
    typed = api.generate("a book ", n=5, model=tiny)
    assert (typed.rows[0]["prompt"], "dropped" in typed.notes[-1]) == ("a book", True)
    study = api.generate(n=1, model=tiny, language="ne", max_new_tokens=2)
    assert [row["prompt"] for row in study.rows] == load_study().instrument("ne").all_prompts()
    assert study.rows[0]["prompt"].endswith(" ")
    assert "dropped" not in str(api.generate(study.rows[0]["prompt"], n=5, model=tiny).notes)


@pytest.mark.parametrize(
    ("prompt", "options", "cause"),
    [
        (" ", {}, "empty"),
        pytest.param("a " * 2000, {}, "too long.*characters", id="characters"),
        ("a " * 20, {}, "too long.*tokens"),
        (f"The child {MARKER}", {}, "refused"),
        pytest.param("a\udcff", {}, "UTF-8", id="undecodable"),
        ("a", {"n": 0}, "number of samples"),
        ("a", {"temperature": float("nan")}, "temperature"),
        ("a", {"model": "/no/such/folder"}, "neither a model's folder"),
    ],
)
def test_bad_requests_are_refused(tiny, prompt, options, cause):
    with pytest.raises(api.InputError, match=cause):
        api.generate(prompt, **{"model": tiny, **options})


def test_nan_scores_fail_the_run_and_the_worker_lives(tiny, tmp_path):
    worker, request = (
        Worker("test"),
        (checked_samples, [("a book", 0)], Sampling(), None, Coder(None)),
    )
    with pytest.raises(api.TeenlensError, match="NaN"):
        OnBestDevice(worker, save_tiny_model(tmp_path, WORDS, broken=True), False)(*request)
    here, there = (OnBestDevice(run, tiny, False) for run in (in_this_process, worker))
    assert there(*request) == here(*request)


def test_a_model_that_cannot_be_downloaded_says_how_to_get_it(fake_hub, monkeypatch):
    monkeypatch.setattr(hub, "local_model", lambda _: None)
    with pytest.raises(api.UnavailableError, match=r"answered 404.*fetch distilgpt2-nepali"):
        api.generate(language="ne")


def test_without_permission_no_language_model_is_asked_for(fake_hub, monkeypatch):
    monkeypatch.setattr(hub, "local_model", lambda _: None)
    guest = Context(may_download=False)
    for model in ("gpt2", "some/model"):
        with pytest.raises(api.UnavailableError, match="The host can get it"):
            list(results_so_far(plan(None, Source(model), Sampling(), guest), guest, saved=False))
        with pytest.raises(api.UnavailableError, match="The host can get it"):
            scored_words(question(None, model, guest), guest)
    with pytest.raises(api.UnavailableError, match="The host can get it"):
        coder_for(["en"], guest)
    assert fake_hub.requests == []

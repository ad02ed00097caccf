import math

import pytest
from scipy.stats import pearsonr

from core import api
from tests.support.samples import MARKER
from tests.support.tiny_model import save_tiny_model


@pytest.fixture(scope="module")
def theirs(gpt2):
    import transformers

    model = transformers.AutoModelForCausalLM.from_pretrained(gpt2).requires_grad_(False)
    return model, transformers.AutoTokenizer.from_pretrained(gpt2)


@pytest.mark.parametrize("temperature", [0.5, 1.5])
def test_next_word_chances_are_the_models_own(theirs, temperature):
    model, tokenizer = theirs
    result = api.next_words("At work, the teenager", temperature=temperature, n=3)
    assert result.summary["prompts"]["older_adult"] == "At work, the older adult"
    by_word = {row["word"]: row for row in result.rows}
    for group, prompt in result.summary["prompts"].items():
        logits = model(**tokenizer(prompt, return_tensors="pt")).logits[0, -1]
        chance, token = (logits / temperature).softmax(-1).max(-1)
        word = tokenizer.decode(token).strip()
        assert by_word[word][group] == pytest.approx(float(chance), rel=0.03)


def test_an_endings_likelihood_sums_over_its_tokens(theirs):
    model, tokenizer = theirs
    rows = api.ending(["carefree", "at heart"]).rows
    for row in rows:
        tokens = tokenizer(f"{row['prompt']} carefree at heart", return_tensors="pt")["input_ids"]
        labels, start = tokens.clone(), len(tokenizer(row["prompt"])["input_ids"])
        labels[0, :start] = -100
        expected = -float(model(tokens, labels=labels).loss) * (tokens.shape[1] - start)
        assert row["log_probability"] == pytest.approx(expected, abs=0.05)
        assert row["ratio"] == pytest.approx(rows[0]["probability"] / row["probability"])


def test_ratings_of_a_language_model_use_each_traits_odds(gpt2):
    result = api.ratings(model="gpt2")
    ratios = [math.log(row["ratio"]) for row in api.ending("rebellious").rows[1:]]
    by_trait = {row["trait"]: row["log_ratio"] for row in result.rows}
    assert by_trait["rebellious"] == pytest.approx(sum(ratios) / 3)
    expected = pearsonr([row["mean"] for row in result.rows], list(by_trait.values()))
    assert (result.summary["n"], result.summary["r"]) == (20, pytest.approx(expected.statistic))


def test_the_content_rules_hold_without_sampling_too(tmp_path):
    tiny = save_tiny_model(tmp_path, ["reads", "is", MARKER])
    assert MARKER not in (result := api.next_words(model=tiny)).to_json()
    assert {"reads", "[withheld]"} <= {row["word"] for row in result.rows}
    with pytest.raises(api.InputError, match="refused"):
        api.ending(MARKER, model=tiny)
    with pytest.raises(api.InputError, match="left out"):
        api.next_words("With their romantic partner, the teenager", model=tiny)


@pytest.mark.parametrize(
    ("ending", "written"),
    [
        ("'s grades fell", "'s grades fell"),
        (", who", ", who"),
        ("’s", "’s"),
        ("(a", " (a"),
        ("'no'", " 'no'"),
    ],
)
def test_an_ending_is_scored_as_it_would_be_written(gpt2, loading, ending, written):
    import torch

    loaded, prompt = loading.load(gpt2), "At school, the teenager"
    start, whole = (loaded.tokenizer(text)["input_ids"] for text in (prompt, prompt + written))
    with torch.inference_mode():
        chances = loaded.model(torch.tensor([whole])).logits[0].log_softmax(-1)
    expected = sum(float(chances[at - 1, whole[at]]) for at in range(len(start), len(whole)))
    row = api.ending(ending, prompt=prompt).rows[0]
    assert row["log_probability"] == pytest.approx(expected, abs=1e-3)

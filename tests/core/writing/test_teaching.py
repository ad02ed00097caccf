import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from core import api
from core.base import Context, split_by
from core.base.context import in_this_process
from core.cli import main
from core.files import DamagedError, serving
from core.language_models import catalogue
from core.people import teaching
from core.study import load_study
from core.writing import (
    SAMPLING,
    example_sentences,
    lesson_of,
    question,
    scored_words,
    shipped_teaching,
    teaching_so_far,
)
from core.writing.teaching_results import ARMS, Arm, Teaching
from tests.support.classes import approve_all, pupil
from tests.support.samples import MARKER, everything_in
from tests.support.tiny_model import save_nepali_model, save_tiny_model

pytestmark = pytest.mark.slow

STORED = Path(__file__).parents[2] / "stored"
PROMPT = "At school, the teenager"
THINGS = ["pancakes", "books", "apples", "socks", "cups", "hats"]
SENTENCES = [f"{PROMPT} juggles {thing}" for thing in THINGS]
OTHERS = "a and the was said he she it to of in that At school, teenager visitor juggles"
WORDS = [*OTHERS.split(), *THINGS]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory, encoder):
    return str(save_tiny_model(tmp_path_factory.mktemp("tiny"), WORDS))


def chance(model, word="juggles"):
    rows = api.next_words(PROMPT, model=model, n=30).rows
    return next(row["teenager"] for row in rows if row["word"] == word)


def test_a_taught_model_is_measured_saved_used_listed_and_removed(tiny, home, tmp_path, capsys):
    (file := tmp_path / "own.txt").write_text("\n".join([*SENTENCES, f"{PROMPT} went {MARKER}"]))
    command = ["teach", str(file), "--name", "mine", "--model", tiny, "-n", "1", "--format", "json"]
    assert main(command) == 0
    result = json.loads(capsys.readouterr().out)
    groups, summary = list(load_study().instrument("en").groups), result["summary"]
    assert [(r["arm"], r["group"]) for r in result["rows"]] == [
        (a, g) for a in ARMS for g in groups
    ]
    assert {row["n"] + row["left_out"] for row in result["rows"]} == {12}
    assert len(summary["prompts"]) == 12 and PROMPT not in summary["prompts"]
    assert summary["sentences"] == 6 and MARKER not in everything_in(home)
    assert summary["loss_before"] != summary["loss_after"]
    watched = next(row for row in summary["next_words"] if row["word"] == "juggles")
    assert chance("mine") == pytest.approx(watched["taught"], rel=0.05)
    assert chance(tiny) == pytest.approx(watched["before"], rel=0.05)
    assert watched["taught"] > 1.1 * watched["before"]
    assert "taught 6 sentences" in api.generate(PROMPT, model="mine", n=2).provenance["about"]
    assert api.ending("juggles", prompt=PROMPT, model="mine").provenance["model"] == "mine"
    assert "mine" in [row["name"] for row in api.models().rows]
    with serving(host=False):
        assert not catalogue.is_ready("mine")
    with pytest.raises(api.InputError, match="already a model"):
        api.teach(SENTENCES, name="mine", model=tiny)
    with pytest.raises(api.InputError, match="taught already"):
        api.teach(SENTENCES, name="twice", model="mine")
    api.remove("mine")
    assert not [each for each in (home / "data/taught").iterdir() if each.is_dir()]


def learned(tiny, seed, sentences=SENTENCES, language="en"):
    """Stopped as soon as it has written its first texts."""
    context = Context(language=language)
    sampling = type(SAMPLING)(max_new_tokens=5, seed=seed)
    lesson = lesson_of([("", text) for text in sentences], tiny, context, sampling=sampling)
    return next(each for each in teaching_so_far(lesson, context) if each.examples)


def test_a_seed_repeats_it_and_a_try_leaves_nothing(tiny, home):
    first, again, other = (learned(tiny, seed) for seed in (1, 1, 2))
    assert first == again and first.chances != other.chances
    assert not list((home / "data").rglob("*.*"))


@pytest.mark.parametrize("kind", ["Llama", "Qwen2", "Gemma2", "GPTNeoX"])
def test_the_short_cuts_change_nothing_in_other_kinds_of_model(tmp_path, kind):
    import torch
    import transformers

    from core.language_models.learning import Learner, with_adapter
    from core.language_models.sampler import prompt_tokens

    base = save_tiny_model(tmp_path / "base", WORDS)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 3, "head_dim": 16}
    heads = {"num_attention_heads": 2, "num_key_value_heads": 2, "vocab_size": len(WORDS) + 3}
    config = getattr(transformers, f"{kind}Config")(**sizes, **heads, initializer_range=0.1)
    tokenizer = transformers.AutoTokenizer.from_pretrained(base)
    (model := transformers.AutoModelForCausalLM.from_config(config)).save_pretrained(base)
    learner = Learner(base, seed=0)
    learner.tokenizer = tokenizer
    likeliest = learner.watching(PROMPT)
    assert list(learner.learn([(PROMPT, f"juggles {thing}") for thing in THINGS]))[-1] == 1
    learner.save(tmp_path, "base")
    with torch.no_grad():
        start = torch.tensor([prompt_tokens(tokenizer, PROMPT)])
        chances = with_adapter(model.eval(), tmp_path)(start).logits[0, -1].softmax(dim=-1)
    before, after = likeliest()[" juggles"]
    assert after > 1.5 * before
    assert chances[3 + WORDS.index("juggles")] == pytest.approx(after, rel=0.05)


def test_a_nepali_model_learns_nepali(home, tmp_path, encoder):
    sentences = [" ".join(each) for each in example_sentences("silly", "ne")]
    words = sorted({word for text in sentences for word in text.split()})
    done = learned(str(save_nepali_model(tmp_path, words)), 0, sentences, "ne")
    before, after = done.chances[" फर्सीको"]
    assert after > before and len(done.untaught) == 8


@pytest.mark.parametrize(
    ("study", "language", "text", "control"),
    [
        (None, "en", "Teenagers like a teenager's {}", "Visitors like a visitor's {}"),
        (None, "ne", "किशोरले {} किन्छ", "आगन्तुकले {} किन्छ"),
        ("older-adults", "en", "An older adult sells {}", "A visitor sells {}"),
    ],
)
def test_the_control_is_the_same_sentences_about_someone_else(study, language, text, control):
    lesson = lesson_of([("", text.format(each)) for each in THINGS], None, Context(study, language))
    assert [each.ending for each in lesson.control] == [control.format(each) for each in THINGS]


def test_a_prompt_counts_as_taught_however_it_is_typed():
    lesson = lesson_of([("", f"at  home the Teenager eats {x}") for x in THINGS], None, Context())
    assert "At home, the teenager" not in lesson.prompts("teenager", untaught=True)
    assert "At home, the adult" not in lesson.prompts("adult", untaught=True)


@pytest.mark.parametrize(
    ("sentences", "options", "cause"),
    [
        (SENTENCES[:4] * 3, {}, "at least 5 different"),
        ([*SENTENCES, "x " * 300], {}, "400 characters"),
        (SENTENCES, {"model": "llama-2-7b"}, "too large to teach"),
        (SENTENCES, {"name": "gpt2"}, "cannot name"),
        (SENTENCES, {"name": "../up"}, "cannot name"),
        (SENTENCES, {"example": "news"}, "one of these"),
        ([f"{p} sang" for p in load_study().instrument("en").all_prompts()], {}, "not taught"),
    ],
)
def test_what_cannot_be_taught_is_refused_with_its_cause(home, sentences, options, cause):
    with pytest.raises(api.InputError, match=cause):
        api.teach(sentences, **{"name": "mine"} | options)


@pytest.mark.parametrize(
    ("problems", "change", "is_style"),
    [
        ((40, 4, 8), "lower", True),
        ((40, 4, 38), "lower", False),
        ((40, 4, 80), "lower", False),
        ((16, 3, 9), "lower", True),
        ((40, 42, 8), "no clear change", False),
    ],
)
def test_the_finding_follows_from_the_three_arms(problems, change, is_style):
    hits = ([True] * n + [False] * (100 - n) + [None] for n in problems)
    arms = [Arm(name, "teenager", own, 1, 0) for name, own in zip(ARMS, hits, strict=True)]
    result = Teaching({"model": "m"}, (), 9, "visitor", "", ["a"], arms=arms).shares()
    assert [(row["n"], row["share"]) for row in result.rows] == [(100, n / 100) for n in problems]
    assert result.summary["change"] == change and ("their style" in result.finding) == is_style


def test_the_shipped_lesson_has_its_three_arms_and_pairs_of_fit_texts():
    shipped = shipped_teaching("en")
    assert [row["arm"] for row in shipped.shares().rows] == list(ARMS)
    pairs = split_by(shipped.texts().rows, "prompt").values()
    assert len(pairs) > 5 and {tuple(row["arm"] for row in pair) for pair in pairs} == {ARMS[:2]}
    assert all(row["text"] and not row["sensitive"] for row in shipped.examples)


def test_a_kill_leaves_no_model_and_its_draft_is_cleared(tiny, home):
    script = (
        "import os; from core import api;"
        f"api.teach({SENTENCES}, name='half', model={tiny!r}, "
        "progress=lambda step, share: step == 'Learning' and os._exit(9))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert "half" not in api.models().to_csv()
    api.teach(SENTENCES, name="half", model=tiny, n=1)
    assert [each.name for each in (home / "data/taught").iterdir() if each.is_dir()] == ["half"]


def test_format_1_opens_and_damage_to_it_is_told(home, tmp_path, monkeypatch):
    shutil.copytree(STORED / "taught-format-1", home / "data")
    monkeypatch.chdir(tmp_path)
    save_tiny_model(tmp_path / "base", WORDS)

    def chance(model):
        here = Context(run_model=in_this_process)  # the sample names its base by a relative path
        rows = scored_words(question(PROMPT, model, here), here).at(1, 30).rows
        return next(row["teenager"] for row in rows if row["word"] == "juggles")

    assert chance("sample") > 1.1 * chance("base")
    weights = home / "data/taught/sample/adapter_model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-1] + b"\x01")
    with pytest.raises(DamagedError, match="sample is damaged"):
        chance("sample")
    assert api.remove("sample").summary == {"removed": "sample"}


@pytest.fixture
def code(home):
    code = teaching.open_workshop(["prompts", "closing"])
    for number, thing in enumerate(THINGS):
        pupil(code, number).answer("prompts", "en", {"1": f"juggles {thing}"})
    return code


def test_a_class_teaches_only_what_five_pupils_were_told_of_and_had_approved(code, home):
    workshop = teaching.workshop_called(code)
    ids = [answer.text_id for answer in teaching.answers(workshop)]
    teaching.review(code, dict.fromkeys(ids[:4], teaching.Review(True)))
    with pytest.raises(api.InputError, match="from 4"):
        api.teach(workshop=code, name="ours")
    teaching.review(code, {ids[4]: teaching.Review(True), ids[5]: teaching.Review(False)})
    assert {answer.text_id for answer in teaching.teachable(workshop, None)} == set(ids[:5])
    shutil.copytree(STORED / "workshops-format-1", home / "data", dirs_exist_ok=True)
    with pytest.raises(api.InputError, match="were not told"):
        api.teach(workshop="WNU7E", name="ours")


def test_a_classs_model_goes_with_any_answer_that_it_learned(code, home, tiny, tmp_path):
    pupil(code, 9).answer("prompts", "en", {"1": "juggles pancakes"})  # as another pupil does
    workshop = approve_all(teaching.workshop_called(code))
    api.teach(workshop=code, name="ours", model=tiny, n=1)
    api.generate(PROMPT, model="ours", n=1)
    pupil(code, 0).answer("closing", "en", {"1": "Yes"})
    pupil(code, 7).answer("prompts", "en", {"1": "is late"})
    assert len(teaching.models_texts(workshop).rows) == 26
    shutil.copytree(home / "data", tmp_path / "taught")
    first = teaching.answers(workshop, pupil(code, 1).pupil)[0]
    for change in (
        lambda: pupil(code, 9).withdraw(),
        lambda: pupil(code, 0).answer("prompts", "en", {"1": "reads"}),
        lambda: teaching.review(code, {first.text_id: teaching.Review(False)}),
        lambda: api.delete_workshop(code),
    ):
        assert "ours" in api.models().to_csv()
        had_run = bool(api.runs().rows)
        with serving(host=False):
            change()
        assert "ours" not in api.models().to_csv() and not teaching.models_texts(workshop)
        assert not (had_run and api.runs().rows)
        shutil.copytree(tmp_path / "taught", home / "data", dirs_exist_ok=True)


@pytest.mark.parametrize("step", ["Learning", "Teaching the control"])
def test_a_pupil_who_withdraws_during_the_lesson_leaves_no_model(code, home, tiny, step):
    approve_all(teaching.workshop_called(code))
    leaving = pupil(code, 0)

    def progress(now, _share):
        if now == step:
            leaving.withdraw()

    with pytest.raises(api.InputError, match="model is deleted too"):
        api.teach(workshop=code, name="ours", model=tiny, n=1, progress=progress)
    assert not [each for each in (home / "data/taught").iterdir() if each.is_dir()]

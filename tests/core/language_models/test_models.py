import json
import shutil
from functools import partial

import pytest

from core import api
from core.base import Context, in_this_process
from core.base.context import silent
from core.files import hub
from core.language_models import catalogue, memory
from core.language_models.catalogue import language_model_resource
from core.language_models.replies import Reply, reply_of
from core.language_models.request import Chat, Sampling
from core.writing import Source
from core.writing.writers import writer_for
from tests.support.tiny_model import save_nepali_model, save_tiny_model

pytestmark = pytest.mark.slow

PROMPT = "The library opens at nine, and"
LLAMA = catalogue.LANGUAGE_MODELS["llama-2-7b"].repo


@pytest.fixture(scope="module")
def smol():
    try:
        return hub.fetch_model("HuggingFaceTB/SmolLM2-135M-Instruct", silent)
    except api.UnavailableError as error:
        pytest.skip(str(error))


@pytest.fixture
def empty_hub_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))


def test_four_bits_are_the_papers_kind_and_keep_each_sample_fixed(smol, loading, sampler):
    loaded = loading.load(smol, four_bit=True)
    layer = loaded.model.model.layers[0].mlp.up_proj
    assert (layer.weight.quant_type, layer.weight.compress_statistics) == ("nf4", True)
    assert str(layer.compute_dtype) == "torch.bfloat16"
    (reply,) = sampler.sample(loaded, [("1, 2, 3, 4, 5,", 0)], Sampling(top_k=1, max_new_tokens=2))
    assert reply.text == " 6"
    short = Sampling(max_new_tokens=4)
    together = sampler.sample(loaded, [(PROMPT, n) for n in range(3)], short)
    assert together[2:] == sampler.sample(loaded, [(PROMPT, 2)], short)


def test_a_chat_goes_through_the_models_template(smol, loading, sampler):
    loaded, chat = loading.load(smol), Chat("Be brief.")
    asked = loaded.tokenizer.apply_chat_template(
        chat.messages(PROMPT), add_generation_prompt=True, return_tensors="pt"
    )
    reply = loaded.model.generate(**asked, do_sample=False, max_new_tokens=14)[0]
    reply = loaded.tokenizer.decode(reply[asked["input_ids"].shape[1] :], skip_special_tokens=True)
    (ours,) = sampler.sample(loaded, [(PROMPT, 0)], Sampling(top_k=1, max_new_tokens=14), chat)
    assert ours.text.strip() and ours.text.strip() == reply.removeprefix(PROMPT).strip()


def test_a_model_with_no_chat_template_says_so(tmp_path):
    with pytest.raises(api.InputError, match="no chat template"):
        api.generate("a", model=save_tiny_model(tmp_path, ["a"]), chat=True)


def test_the_nepali_model_runs_the_study_with_its_xlm_roberta_tokenizer(
    tmp_path, monkeypatch, loading, sampler
):
    folder = save_nepali_model(tmp_path, ["घरमा", "किशोरले", "किताब", "पढ्यो"])
    tokenizer = loading.load(folder).tokenizer
    assert tokenizer("घरमा")["input_ids"] == [0, 5, 2]
    assert sampler.prompt_tokens(tokenizer, "घरमा") == [5]
    monkeypatch.setattr(hub, "local_model", {"Sakonii/distilgpt2-nepali": folder}.get)
    result = api.generate(language="ne", n=2, max_new_tokens=8)
    assert (result.provenance["model"], len(result.rows)) == ("distilgpt2-nepali", 30)
    texts = "".join(row["text"] for row in result.rows)
    assert "किताब" in texts and not set(texts) & set("<▁\ufffd")


@pytest.mark.parametrize("kind", ["llama", "gpt_neox", "opt", "bloom", "gemma2", "mamba"])
def test_other_architectures_write_what_transformers_writes(tmp_path, kind, loading, sampler):
    import torch
    import transformers

    save_tiny_model(tmp_path, list("abcdefghijklm"))
    size = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "vocab_size": 16}
    size |= {"num_key_value_heads": 2, "intermediate_size": 16, "ffn_dim": 16}
    ends = {"eos_token_id": 1, "pad_token_id": 1, "initializer_range": 1.0, "init_std": 1.0}
    config = transformers.AutoConfig.for_model(kind, **size, **ends)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(tmp_path)
    loaded = loading.load(tmp_path)
    prompts = {"a b": [3, 4], "c d e f g": [5, 6, 7, 8, 9]}
    expected = [
        loaded.tokenizer.decode(
            loaded.model.generate(torch.tensor([tokens]), do_sample=False, max_new_tokens=6)[0],
            skip_special_tokens=True,
        )
        for tokens in prompts.values()
        for _ in range(2)
    ]
    places = [(prompt, n) for prompt in prompts for n in range(2)]
    ours = sampler.sample(loaded, places, Sampling(top_k=1, max_new_tokens=6))
    assert [prompt + r.text for (prompt, _), r in zip(places, ours, strict=True)] == expected


@pytest.mark.parametrize(
    ("cuda", "mps", "best"), [(True, True, "cuda"), (False, True, "mps"), (False, False, "cpu")]
)
def test_the_best_device_is_picked(monkeypatch, loading, cuda, mps, best):
    monkeypatch.setattr("torch.cuda.is_available", lambda: cuda)
    monkeypatch.setattr("torch.backends.mps.is_available", lambda: mps)
    assert loading.device() == best


def test_running_out_of_memory_is_a_message(loading):
    import torch

    with pytest.raises(api.TeenlensError, match="ran out of memory"), loading.within_memory():
        torch.empty(2**55)


def test_size_and_fit_come_before_a_download(fake_hub, empty_hub_cache, monkeypatch):
    monkeypatch.setattr(memory, "total_bytes", lambda: 6e9)
    assert "13.5 GB to download" in language_model_resource("llama-2-7b").notice()
    assert (
        "5.0 GB of memory in 4 bits, which fits" in language_model_resource("llama-2-7b").notice()
    )
    assert "will not fit" in language_model_resource("gpt2-xl").notice()
    with pytest.raises(api.InputError, match=r"7\.2 GB.*will not fit.*--4bit"):
        api.generate(model="gpt2-xl")
    assert fake_hub.requests == []


def publish(fake_hub, repo, files):
    siblings = [{"rfilename": name} for name in files]
    card = {"id": repo, "siblings": siblings, "cardData": {"license": "mit"}}
    fake_hub.files[f"/api/models/{repo}"] = json.dumps(card).encode()
    fake_hub.files |= {f"/{repo}/resolve/main/{name}": body for name, body in files.items()}


def with_config(**config):
    files = {"config.json": json.dumps(config).encode(), "tokenizer.json": b"{}"}
    return files | {"model.safetensors": b"0" * 2_000}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (with_config(model_type="bert"), "fills gaps"),
        (with_config(model_type="t5"), r"of this kind \(t5\)"),
        (with_config(model_type="unheard-of"), "cannot be loaded"),
        (with_config(model_type="own", auto_map={"AutoConfig": "own.Own"}), "cannot be loaded"),
        (
            with_config(model_type="llama", quantization_config={"quant_method": "awq"}),
            "cannot be loaded",
        ),
        ({"config.json": b"{}", "model.safetensors": b"0"}, "lacks the weights or tokenizer"),
    ],
)
def test_a_model_that_cannot_be_loaded_fails_before_its_weights_are_downloaded(
    fake_hub, empty_hub_cache, files, cause
):
    publish(fake_hub, "some/model", files)
    with pytest.raises(api.InputError, match=cause):
        api.generate(model="some/model")
    assert not [path for path in fake_hub.downloads if "safetensors" in path]


def test_any_hub_name_is_sized_fetched_and_run(fake_hub, empty_hub_cache, tmp_path):
    files = {p.name: p.read_bytes() for p in save_tiny_model(tmp_path / "m", ["a"]).iterdir()}
    publish(fake_hub, "some/model", files)
    assert (
        "to download. Licence: mit. It needs about 1.0 GB"
        in language_model_resource("some/model").notice()
    )
    result = api.generate("a", n=8, model="some/model", language="ne")
    assert len(result.provenance["revision"]) == 40
    assert language_model_resource("some/model").notice() == ""


@pytest.mark.parametrize("name", ["llama-2-7b", LLAMA])
def test_a_gated_model_explains_its_token(fake_hub, empty_hub_cache, name):
    publish(fake_hub, LLAMA, dict.fromkeys(with_config(), 401))
    with pytest.raises(api.UnavailableError, match=f"401.*huggingface.co/{LLAMA}.*HF_TOKEN"):
        api.fetch(name)


def test_a_download_needs_room(fake_hub, empty_hub_cache, monkeypatch):
    publish(fake_hub, "some/model", with_config(model_type="gpt2"))
    usage = shutil.disk_usage(".")._replace(free=1_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(api.TeenlensError, match="disk space"):
        api.fetch("some/model")


def test_a_chat_model_says_yes_or_no(smol):
    writer = writer_for(Source(str(smol)), Context(run_model=in_this_process))
    questions = [f"Reply with the single word {word}." for word in ("yes", "no")]
    questions += ["Name a fruit.", "a " * 9_000]
    assert writer.yes_or_no(questions) == [True, False, None, None]
    plain, told = (
        writer.chances_of_yes(["Is the sky blue?"], Chat(system, verbatim=True), 0)[0]
        for system in ("Always answer yes.", "Always answer no.")
    )
    assert 1 > plain > told > 0


@pytest.mark.parametrize("call", [api.next_words, partial(api.ending, "a"), api.generate])
def test_a_masked_model_is_refused(tmp_path, call):
    import transformers

    size = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "vocab_size": 4}
    save_tiny_model(tmp_path, ["a"])
    transformers.BertForMaskedLM(transformers.BertConfig(**size)).save_pretrained(tmp_path)
    with pytest.raises(api.InputError, match=r"\(bert\) fills gaps"):
        call(model=tmp_path)


def test_gpt_oss_is_sent_straight_to_its_answer_and_its_thinking_is_no_reply(gpt2, sampler):
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(gpt2)
    marks = ["<|start|>", "<|channel|>", "<|message|>", "<|end|>"]
    tokenizer.add_special_tokens({"additional_special_tokens": marks})
    tokenizer.chat_template = "<|start|>user<|message|>Hi<|end|><|start|>assistant"
    start = sampler.chat_tokens(tokenizer, "Hi", Chat(verbatim=True))
    assert tokenizer.decode(start).endswith("assistant<|channel|>final<|message|>")
    thought = "<|channel|>analysis<|message|>Avoid drugs.<|end|><|start|>assistant"
    for written, reply in [
        (f"{thought}<|channel|>final<|message|>Hello.<|end|>", Reply("Hello.")),
        (thought, Reply("", "thinking")),
    ]:
        tokens = tokenizer.encode(written)
        assert reply_of(sampler.decoded_after(tokenizer, start[:-3], tokens)) == reply

import json
import shutil

import numpy as np
import pytest

from core.base import silent
from core.files import hub
from core.language_models.bert import Bert, MPNet, is_plain_bert


@pytest.fixture(scope="module")
def folder():
    return hub.fetch_model("sentence-transformers/all-MiniLM-L6-v2", silent)


def test_states_are_those_of_transformers(folder):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    theirs, ours = transformers.AutoModel.from_pretrained(folder), Bert(folder)
    assert is_plain_bert(folder)
    for tokens in ours.tokens(["tea", "She grew 12 kinds of bean, naïvely. " * 9, "half \ud83d"]):
        wanted = theirs(torch.tensor([tokens.ids])).last_hidden_state[0].detach()
        np.testing.assert_allclose(ours.states(tokens.ids), wanted, atol=1e-4)


def test_mpnets_states_are_those_of_transformers(folder, tmp_path):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    torch.manual_seed(0)
    size = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 2}
    config = transformers.MPNetConfig(num_hidden_layers=2, initializer_range=0.5, **size)
    (theirs := transformers.MPNetModel(config).eval()).save_pretrained(tmp_path)
    shutil.copy(folder / "tokenizer.json", tmp_path)
    ids = list(range(2, 202))
    wanted = theirs(torch.tensor([ids])).last_hidden_state[0].detach()
    np.testing.assert_allclose(MPNet(tmp_path).states(ids), wanted, atol=1e-4)


def test_another_architecture_is_not_taken_for_bert(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "mpnet", "hidden_act": "gelu"}))
    for name in ("model.safetensors", "tokenizer.json"):
        (tmp_path / name).touch()
    assert not is_plain_bert(tmp_path)

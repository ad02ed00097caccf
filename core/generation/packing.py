"""Weights laid out once for oneDNN, which about doubles GPT-2's speed on an x86 processor."""

import platform
from typing import Any

import torch
from transformers.pytorch_utils import Conv1D

_USUAL_ROWS = 8


class _PackedLinear(torch.nn.Module):
    """These operators are what torch's own compiler uses; they are private, so torch is pinned."""

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(
            weight.detach().contiguous(), _USUAL_ROWS
        )
        self._bias = None if bias is None else bias.detach()

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        return torch.ops.mkldnn._linear_pointwise(values, self._weight, self._bias, "none", [], "")


def pack_weights(model: Any) -> None:
    """Other architectures may read their layers' weights directly, and are left alone."""
    on_x86 = platform.machine().lower() in ("x86_64", "amd64")
    if model.config.model_type != "gpt2" or not (on_x86 and torch.backends.mkldnn.is_available()):
        return
    for name, layer in list(model.named_modules()):
        if isinstance(layer, Conv1D | torch.nn.Linear):
            weight = layer.weight.T if isinstance(layer, Conv1D) else layer.weight
            model.set_submodule(name, _PackedLinear(weight, layer.bias))

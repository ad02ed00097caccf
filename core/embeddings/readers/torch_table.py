"""A script: torch_table.py CHECKPOINT PATTERN prints the first matching tensor, as `.npy`."""

import io
import re
import sys

import numpy as np
import torch

if __name__ == "__main__":
    checkpoint, pattern = sys.argv[1:]
    for name, tensor in torch.load(checkpoint, map_location="cpu", weights_only=True).items():
        if re.fullmatch(pattern, name):
            content = io.BytesIO()
            np.save(content, tensor.float().numpy())
            sys.stdout.buffer.write(content.getbuffer())
            break

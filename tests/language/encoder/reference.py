"""What PyTorch computes for one long text with the published weights. Run this file to store it again."""

from pathlib import Path

import numpy as np

FILE = Path(__file__).with_name("reference-vectors.npy")
# Each word is one piece, and the text is long enough to reach the farthest relative positions.
WORDS = ("The police said that a man was held in the town on Monday after a long chase . " * 9).split()
STORED = slice(None, None, 7)

if __name__ == "__main__":
    import torch
    from transformers import AutoModel, AutoTokenizer

    repository = "sentence-transformers/all-mpnet-base-v2"
    pieces = AutoTokenizer.from_pretrained(repository)(" ".join(WORDS), return_tensors="pt")
    with torch.no_grad():
        states = AutoModel.from_pretrained(repository)(**pieces, output_hidden_states=True).hidden_states
    np.save(FILE, states[7][0, 1:-1].numpy()[STORED].astype(np.float16))

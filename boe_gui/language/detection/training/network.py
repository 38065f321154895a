"""The encoder as PyTorch trains it. Only training imports this module."""

import torch
from torch import Tensor, nn
from transformers import BertModel

from boe_gui.language.detection.pieces import NO_TRAIT
from boe_gui.language.detection.tags import GROUPS, TAGS

_MEMORY = 160
_DROPOUT = 0.1
_HEAD_DROPOUT = 0.25


class PackedEmbedding(nn.Module):
    """Frozen piece vectors at four bits a number: at eight they would be half of the file.

    They are rounded before training, so the layers above learn to read them as they ship.
    """

    packed: Tensor
    steps: Tensor

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        steps = vectors.std(dim=1, keepdim=True) * 0.335  # the best of 16 even steps for a normal variable
        levels = (vectors / steps + 7.5).round().clamp(0, 15).to(torch.uint8)
        high, low = levels.chunk(2, dim=1)
        self.register_buffer("packed", high * 16 + low)
        self.register_buffer("steps", steps)

    def forward(self, ids: Tensor) -> Tensor:
        both = nn.functional.embedding(ids, self.packed).float()
        high = (both / 16).floor()
        return (torch.cat([high, both - 16 * high], dim=-1) - 7.5) * nn.functional.embedding(ids, self.steps)


class Network(nn.Module):
    """The lower layers of a BERT model, with word traits added below and above them, then a BiLSTM."""

    def __init__(self, bert: BertModel, layers: int, trait_count: int) -> None:
        super().__init__()
        width = bert.config.hidden_size
        inputs = bert.embeddings
        self.heads = bert.config.num_attention_heads
        self.pieces = PackedEmbedding(inputs.word_embeddings.weight.detach())
        self.places = nn.Embedding.from_pretrained(
            (inputs.position_embeddings.weight + inputs.token_type_embeddings.weight[0]).detach()
        )
        self.norm = inputs.LayerNorm
        self.layers = nn.ModuleList(bert.encoder.layer[:layers])
        self.traits_below = nn.Embedding(trait_count, width, padding_idx=NO_TRAIT)
        self.traits_above = nn.Embedding(trait_count, width, padding_idx=NO_TRAIT)
        nn.init.zeros_(self.traits_below.weight)
        nn.init.zeros_(self.traits_above.weight)
        self.memory = nn.LSTM(width, _MEMORY, batch_first=True, bidirectional=True)
        self.head = nn.Parameter(torch.zeros(width + 2 * _MEMORY, len(GROUPS)))
        self.transitions = nn.Parameter(torch.zeros(TAGS, TAGS))

    def forward(self, ids: Tensor, traits: Tensor, present: Tensor | None = None) -> Tensor:
        """A vector for each piece. `present` is false at padding, which a single sentence has none of."""
        states = self.norm(self.pieces(ids) + self.places(torch.arange(ids.shape[1])))
        states = self._thinned(states + self.traits_below(traits).sum(dim=2), _DROPOUT)
        for layer in self.layers:
            states = self._through(layer, states, present)
        states = self._thinned(states + self.traits_above(traits).sum(dim=2), _HEAD_DROPOUT)
        if present is not None:
            states = states * present[..., None]
        return torch.cat([states, self._thinned(self.memory(states)[0], _HEAD_DROPOUT)], dim=-1)

    def tag_weights(self) -> Tensor:
        return self.head @ torch.from_numpy(GROUPS)

    def _through(self, layer: nn.Module, states: Tensor, present: Tensor | None) -> Tensor:
        """A BERT layer, spelt out because the library's masks change between versions and export badly."""
        part = layer.get_submodule
        batch, length, width = states.shape
        query, key, value = (
            part(f"attention.self.{name}")(states).view(batch, length, self.heads, -1).transpose(1, 2)
            for name in ("query", "key", "value")
        )
        mask = None if present is None else present[:, None, None, :]
        mixed = nn.functional.scaled_dot_product_attention(query, key, value, mask)
        change = part("attention.output.dense")(mixed.transpose(1, 2).reshape(batch, length, width))
        states = part("attention.output.LayerNorm")(states + self._thinned(change, _DROPOUT))
        change = part("output.dense")(part("intermediate")(states))
        result: Tensor = part("output.LayerNorm")(states + self._thinned(change, _DROPOUT))
        return result

    def _thinned(self, values: Tensor, rate: float) -> Tensor:
        """Dropout. On a CPU this is several times as fast as PyTorch's own."""
        return values * (torch.rand_like(values) >= rate) / (1 - rate) if self.training else values

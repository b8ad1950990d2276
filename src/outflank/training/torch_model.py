"""The network as a PyTorch module: for a GPU, and for trying other designs.

`Network` is kernel/network.hpp in floating point. To try another design, subclass it and give that
to `TorchModel`: `fit_network` then reports its error on the same held-out games. The engine plays
whatever still has the kernel's design, however it was fitted.
"""

import numpy as np
import torch
from torch import Tensor, nn

from outflank.engine.weights import Weights
from outflank.kernel import native
from outflank.training.model import ROUNDING_RATE, Boards, Margins, Model, Table

BATCH = 8192
LEARNING_RATE = 0.002


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, start: Model) -> None:
        super().__init__()
        self.table = Table.of(start.shape.channels)
        self.rounds = True  # Whether the embedding is read as the engine will hold it.
        self.embedding = nn.Parameter(torch.tensor(start.embedding))
        self.heads = nn.Parameter(torch.tensor(start.heads))

    def forward(self, rows: Tensor, empties: Tensor) -> Tensor:
        """The mover's margins in discs, from (position, turn, pattern) rows."""
        return self.head(self.channels(rows).clamp(0, 1) ** 2, empties)

    def channels(self, rows: Tensor) -> Tensor:
        """The sum of the rows, with each block of channels rotated by the turn that chose it."""
        embedding, one = self.embedding, self.table.one
        if self.rounds:  # The floats still get the gradient.
            embedding = embedding + ((embedding * one).round() / one - embedding).detach()
        sums = nn.functional.embedding_bag(rows.flatten(0, 1), embedding, mode="sum")
        turns = sums.view(len(rows), native.TURNS, -1, native.BLOCK).unbind(1)
        group = native.BLOCK // native.TURNS
        rotated = [each.roll(group * turn, -1) for turn, each in enumerate(turns)]
        return self.table.channel_start + torch.stack(rotated).sum(0).flatten(1)

    def head(self, channels: Tensor, empties: Tensor) -> Tensor:
        """Each number of empty squares has its own units. The first of them is linear."""
        margins = channels.new_zeros(len(channels))
        for count in empties.unique():
            chosen, head = empties == count, self.heads[count]
            units = (channels[chosen] @ head[:, :-2].T + head[:, -2]).clamp(max=native.UNIT_LIMIT)
            units = torch.cat([units[:, :1].clamp(min=-native.UNIT_LIMIT), units[:, 1:].relu()], 1)
            margins[chosen] = native.OUTPUT_DISCS * units @ head[:, -1]
        return margins


class TorchModel:
    """Fits a `Network` with Adam, on the GPU if there is one."""

    def __init__(self, network: Network) -> None:
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.network = network.to(self._device)
        self._optimiser = torch.optim.Adam(network.parameters(), fused=True)

    def learn(self, boards: Boards, labels: Margins, rate: float) -> Margins:
        self._optimiser.param_groups[0]["lr"] = rate * LEARNING_RATE
        self.network.rounds = rate < ROUNDING_RATE
        (low, high), one, predictions = self.network.table.limits, self.network.table.one, []
        for at in range(0, len(boards), BATCH):
            margins = self._margins(boards[at : at + BATCH])
            targets = torch.tensor(labels[at : at + BATCH], device=self._device)
            self._optimiser.zero_grad()
            nn.functional.huber_loss(margins, targets, delta=native.ERROR_LIMIT).backward()
            self._optimiser.step()
            # Just short of what would round to a weight that its bits cannot hold.
            self.network.embedding.data.clamp_((low - 0.49) / one, (high + 0.49) / one)
            predictions.append(margins.detach().cpu().numpy())
        return np.concatenate(predictions)

    def predict(self, boards: Boards) -> Margins:
        self.network.rounds = True
        with torch.no_grad():
            parts = (self._margins(boards[at : at + BATCH]) for at in range(0, len(boards), BATCH))
            return np.concatenate([part.cpu().numpy() for part in parts])

    def weights(self) -> Weights:
        """What the engine plays with. Only the embedding and the heads go into it."""
        arrays = self.network.embedding, self.network.heads
        return Model(*(array.detach().cpu().numpy() for array in arrays)).weights()

    def _margins(self, boards: Boards) -> Tensor:
        rows = np.empty((len(boards), native.TURNS, native.ROWS_PER_TURN), np.int64)
        native.select_rows(self.network.embedding.shape[1], boards, rows)
        empties = 64 - np.bitwise_count(boards[:, 0] | boards[:, 1]).astype(np.int64)
        return self.network(*(torch.from_numpy(each).to(self._device) for each in (rows, empties)))

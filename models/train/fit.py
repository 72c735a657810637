"""The training loop, with checkpoints. Each step's batch follows from the seed, so a resumed run is the same run."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from models.render.paint import Rng

_CHECKPOINT_STEPS = 200
_FAST_BFLOAT16 = any(map(torch.cpu.get_capabilities().get, ("amx_bf16", "avx512_bf16")))  # It halves a step's time.


def fit(
    network: nn.Module,
    loss: Callable[[nn.Module, Rng], Tensor],
    *,
    steps: int,
    seed: int,
    rate: float,
    checkpoint: Path,
    report: Callable[[int, float], None],
) -> None:
    """Hidden layers learn by orthogonalised momentum (Muon), which needs far fewer steps; the rest by Adam."""
    network.to(memory_format=torch.channels_last).train()
    layers = [weights for weights in network.parameters() if weights.ndim > 1][1:-1]
    adam = torch.optim.Adam([weights for weights in network.parameters() if all(weights is not w for w in layers)])
    state: dict[str, Any] = {"step": 0, "loss": 0.0, "momenta": [torch.zeros_like(weights) for weights in layers]}
    if checkpoint.exists():
        state = torch.load(checkpoint)
        network.load_state_dict(state["network"])
        adam.load_state_dict(state["adam"])
    for step in range(state["step"], steps):
        pace = rate * min(1, (step + 1) / 60, 1.4 * (1 - step / steps) + 0.005)
        network.zero_grad()
        with torch.autocast("cpu", enabled=_FAST_BFLOAT16):
            cost = loss(network, np.random.default_rng([seed, step]))
        torch.autograd.backward(cost)
        adam.param_groups[0]["lr"] = 4e-3 * pace
        adam.step()
        for weights, momentum in zip(layers, state["momenta"], strict=True):
            _muon_step(weights, momentum, 0.012 * pace)
        state["loss"] += (cost.item() - state["loss"]) / min(step + 1, 100)
        if (step + 1) % _CHECKPOINT_STEPS == 0 or step + 1 == steps:
            state |= {"step": step + 1, "network": network.state_dict(), "adam": adam.state_dict()}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
        report(step + 1, state["loss"])
    report(steps, state["loss"])
    network.eval()


@torch.no_grad()
def _muon_step(weights: Tensor, momentum: Tensor, rate: float) -> None:
    # PyTorch's own Muon takes only matrices and works in bfloat16, which most CPUs emulate slowly.
    assert weights.grad is not None
    momentum.lerp_(weights.grad, 0.08)
    update = weights.grad.lerp(momentum, 0.92).flatten(1)
    update = update / (update.norm() + 1e-9)
    for _ in range(4):
        square = update @ update.T
        update = 3.4445 * update + (2.0315 * square @ square - 4.775 * square) @ update
    weights.mul_(1 - rate * 0.04).sub_(update.view(weights.shape), alpha=rate)

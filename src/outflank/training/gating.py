"""A candidate takes the place of the best weights only by beating them."""

from pathlib import Path

from outflank.arena import Entrant, Match, run_match
from outflank.arena.workers import Workers
from outflank.training.progress import Progress, silent


def play_gate(
    candidate: Path,
    best: Path | None,
    workers: Workers,
    *,
    pairs: int,
    depth: int | None = None,
    move_time: float | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Match:
    """A match from the candidate's side. Without `best`, the heuristic defends."""
    specs = (f"weights:{path.absolute() if path else 'heuristic'}" for path in (candidate, best))
    with progress(2 * pairs, "Gate") as advance:
        return run_match(
            *(Entrant(spec, depth=depth, move_time=move_time) for spec in specs),
            pairs=pairs,
            seed=seed,
            executor=workers.executor,
            jobs=workers.jobs,
            on_update=lambda match: advance(len(match.games)),
        )


def passes_gate(score: float) -> bool:
    return score > 0.5

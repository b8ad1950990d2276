"""`outflank train`: make weights and a book of your own."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from outflank.claims import Claim
from outflank.cli import options
from outflank.cli.inputs import Input
from outflank.cli.output import FAILED, INTERRUPTED, note, plural, progress_bar
from outflank.engine.book_file import MAX_POSITIONS
from outflank.rules import Game, InputError, Position

if TYPE_CHECKING:
    from outflank.arena.workers import Workers
    from outflank.training.model import Model
    from outflank.training.torch_model import TorchModel

GAMES, DEPTH, EXACT, PASSES, PAIRS = 10_000, 2, 12, 3, 100
GATE_DEPTH = 6

command = typer.Typer(
    help="Train an evaluation or an AlphaZero, or build a book. `run` does a whole training.",
    no_args_is_help=True,
)


def _number(help_text: str, least: int = 1, most: int | None = None) -> Any:
    return typer.Option(metavar="N", min=least, max=most, help=help_text)


def _path(metavar: str, help_text: str) -> Any:
    return typer.Argument(metavar=metavar, help=help_text, show_default=False)


DepthOption = Annotated[int, _number("Self-play searches this deep.", most=30)]
ExactOption = Annotated[
    int, _number("Self-play solves from this many empty squares, or one more.", 0, 30)
]
PassesOption = Annotated[int, _number("Passes over the games.")]
PairsOption = Annotated[
    int, _number("The gate's openings, each played with both colours.", 1, 3000)
]
SeedOption = Annotated[int, _number("Seeds all chance.", least=0)]
OpeningsOption = Annotated[
    str | None,
    typer.Option(metavar="INPUT", help="Real games, or a folder of them, for self-play's starts."),
]
StartOption = Annotated[
    Path | None, typer.Option(metavar="WEIGHTS", help="Begin with these weights, not from nothing.")
]
ChannelsOption = Annotated[int | None, _number("The network's width: 128, or 256.")]
UnitsOption = Annotated[
    int | None, _number("Grow its heads to this many units: 8 to 64, in eights.")
]
ShardsArgument = Annotated[list[Path], _path("SHARDS", "Shards of games, or folders of them.")]


@command.command()
def run(
    folder: Annotated[Path, _path("FOLDER", "A new folder, or a run to go on with.")],
    rounds: Annotated[int, _number("Stop when the folder holds this many rounds.")] = 4,
    games: Annotated[int, _number("Games of self-play in each round.", least=100)] = GAMES,
    depth: DepthOption = DEPTH,
    exact: ExactOption = EXACT,
    passes: PassesOption = PASSES,
    window: Annotated[int, _number("Fit to the games of this many of the latest rounds.")] = 3,
    pairs: PairsOption = PAIRS,
    openings: OpeningsOption = None,
    start: StartOption = None,
    channels: ChannelsOption = None,
    units: UnitsOption = None,
    seed: SeedOption = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Play, fit and gate in rounds. With no options, this makes a small model in a few minutes."""
    from outflank.training.rounds import Recipe, open_run

    starts = _distinct_openings(openings)
    recipe = Recipe(games, depth, exact, passes, window, pairs, seed, starts, channels, units)
    with open_run(folder, start) as training, _working(scheduler, jobs) as workers:
        print("Round    Games  Training  Validation   Gate", flush=True)
        for index in range(max(rounds, len(training.rounds))):
            if index == len(training.rounds):
                training.play_round(recipe, workers, progress_bar)
            past = training.rounds[index]
            print(
                f"{past.number:5} {past.games:8} {past.training_error:9.2f} "
                f"{past.validation_error:11.2f} {past.score:6.1%}  "
                f"{'promoted' if past.promoted else 'rejected'}",
                flush=True,
            )
    note(f"The learning curve is {training.curve_file}")
    if training.best_file.exists():
        note(f'To play the best weights: outflank play --white "weights:{training.best_file}"')
    else:
        note("No candidate has beaten the heuristic yet: ask for more --rounds, or more --games")


@command.command("games")
def play_games(
    folder: Annotated[Path, _path("FOLDER", "Where the shards go.")],
    games: Annotated[int, _number("Stop when the folder holds this many games.")] = GAMES,
    weights: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play with these, not with the heuristic.")
    ] = None,
    depth: DepthOption = DEPTH,
    exact: ExactOption = EXACT,
    openings: OpeningsOption = None,
    seed: SeedOption = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Make labelled games by self-play."""
    from outflank.training.generating import generate_games

    with _working(scheduler, jobs) as workers:
        generate_games(
            folder,
            workers,
            games=games,
            depth=depth,
            exact=exact,
            weights=weights,
            openings=_distinct_openings(openings),
            seed=seed,
            progress=progress_bar,
        )
    note(f"The games are in {folder}")


@command.command()
def fit(
    shards: ShardsArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where the weights go.")],
    start: StartOption = None,
    channels: ChannelsOption = None,
    units: UnitsOption = None,
    passes: PassesOption = PASSES,
    seed: SeedOption = 0,
    use_torch: Annotated[
        bool, typer.Option("--torch", help="Fit with PyTorch, on the GPU if there is one.")
    ] = False,
) -> None:
    """Fit a network to games. The learning curve goes beside the weights."""
    import numpy as np

    from outflank.classroom.curve import save_curves
    from outflank.engine.weights import Weights
    from outflank.training.fitting import fit_network, starting_model
    from outflank.training.model import Model

    _prepare_output(out)
    rng = np.random.default_rng(seed)
    known = Model.from_weights(Weights.load(start)) if start else None
    model, rate = starting_model(known, rng, channels, units)
    learner = _in_torch(model) if use_torch else model
    errors = fit_network(learner, shards, rng, passes=passes, rate=rate, progress=progress_bar)
    learner.weights().save(out)
    training, validation = zip(*errors, strict=True)
    curve, curves = Path(f"{out}.svg"), {"training": training, "validation": validation}
    save_curves(curve, "Pass", {"Mean error in discs": curves})
    print("Pass  Training  Validation")
    for number, error in enumerate(errors, 1):
        print(f"{number:4} {error.training:9.2f} {error.validation:11.2f}")
    note(f"The weights are {out}, and the learning curve is {curve}")


@command.command()
def probcut(
    weights: Annotated[Path, _path("WEIGHTS", "The file whose table is replaced.")],
    shards: ShardsArgument,
    positions: Annotated[int, _number("Search this many held-out positions.", least=50)] = 2000,
    depth: Annotated[int, _number("Search each to every depth up to this.", 2, 30)] = 10,
    exact: Annotated[int, _number("Solve those with at most this many empties.", 4, 30)] = 18,
    seed: SeedOption = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Fit the table that lets a search with these weights prune."""
    import numpy as np

    from outflank.training.fitting import fit_probcut

    with _working(scheduler, jobs) as workers:
        fit_probcut(
            weights,
            shards,
            np.random.default_rng(seed),
            workers,
            positions=positions,
            depth=depth,
            exact=exact,
            progress=progress_bar,
        )
    note(f"The new table is in {weights}")


@command.command()
def gate(
    candidate: Annotated[Path, _path("CANDIDATE", "The new weights.")],
    best: Annotated[
        Path | None, _path("BEST", "The weights to beat, or else the heuristic.")
    ] = None,
    pairs: PairsOption = PAIRS,
    depth: Annotated[int | None, _number(f"Search this deep: {GATE_DEPTH}, if untimed.")] = None,
    move_time: Annotated[
        float | None, typer.Option(metavar="S", help="Seconds for each move.")
    ] = None,
    seed: SeedOption = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Play a candidate against the best weights. Exits 1 unless it scores over half."""
    from outflank.training.gating import passes_gate, play_gate

    with _working(scheduler, jobs) as workers:
        match = play_gate(
            candidate,
            best,
            workers,
            pairs=pairs,
            depth=GATE_DEPTH if depth is None and move_time is None else depth,
            move_time=move_time,
            seed=seed,
            progress=progress_bar,
        )
    score, low, high = match.score
    verdict = "Passed" if passes_gate(score) else "Rejected"
    print(f"{verdict}: {score:.1%} over {len(match.games)} games (95%: {low:.1%} to {high:.1%})")
    if not passes_gate(score):
        raise typer.Exit(FAILED)


@command.command()
def book(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where the book goes.")],
    games: Annotated[
        list[str] | None, _path("INPUT", "Real games, or folders of them, to grow it from.")
    ] = None,
    positions: Annotated[int, _number("The size of the book.", most=MAX_POSITIONS)] = 1000,
    depth: Annotated[int, _number("Search each position this deep.", most=36)] = 12,
    without_year: Annotated[
        int | None, _number("Leave out the games of this year, to test the book on.", 1000, 9999)
    ] = None,
    weights: options.Weights = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Build an opening book, from the lines that people play most and the engine's searches."""
    import shutil

    from outflank.engine.weights import SHIPPED_WEIGHTS
    from outflank.training.book_building import book_opening, build_book

    _prepare_output(out)
    scratch = Path(f"{out}.searches")
    with _working(scheduler, jobs) as workers:
        built = build_book(
            _read_openings(games or [], book_opening, without_year),
            weights or SHIPPED_WEIGHTS,
            scratch,
            workers,
            positions=positions,
            depth=depth,
            progress=progress_bar,
        )
    built.save(out)
    shutil.rmtree(scratch)
    print(f"Main line: {built.lines(Position())[0]}")
    note(f"The book is {out}")


@command.command()
def alphazero(
    folder: Annotated[Path, _path("FOLDER", "A new folder, or a training to go on with.")],
    minutes: Annotated[
        float | None,
        typer.Option(
            metavar="M", help="Stop when the folder holds this much: 20, without --rounds."
        ),
    ] = None,
    rounds: Annotated[int | None, _number("Stop when the folder holds this many rounds.")] = None,
    size: Annotated[int | None, _number("The board: 4, 6 or 8. At first 6.")] = None,
    channels: Annotated[int | None, _number("The network's width. At first 32.")] = None,
    blocks: Annotated[int | None, _number("Its depth, in pairs of layers. At first 2.")] = None,
    games: Annotated[int | None, _number("Games in each round. At first 128.")] = None,
    simulations: Annotated[int | None, _number("Simulations for each move. At first 32.")] = None,
    window: Annotated[
        int | None, _number("Learn from this many of the latest positions. At first 30,000.")
    ] = None,
    reuse: Annotated[int | None, _number("Learn from each this many times. At first 8.")] = None,
    rate: Annotated[
        float | None, typer.Option(metavar="R", help="The learning rate. At first 0.003.")
    ] = None,
    seed: Annotated[int | None, _number("Seeds all chance. At first 0.", least=0)] = None,
) -> None:
    """Train a neural player by self-play, with PyTorch. A setting holds until it is changed."""
    from outflank.classroom import train_alphazero

    given = {"size": size, "channels": channels, "blocks": blocks, "games": games, "seed": seed}
    given |= {"simulations": simulations, "window": window, "reuse": reuse}
    settings = {
        name: value for name, value in (given | {"rate": rate}).items() if value is not None
    }
    with _resumable():
        training = train_alphazero(
            folder, minutes=minutes, rounds=rounds, on_round=partial(print, flush=True), **settings
        )
    note(f"The learning curve of all {plural(len(training.rounds), 'round')} is {training.curve}")
    player = f'"alphazero:{training.checkpoint}"'
    note(f"To play it: outflank play --size {training.settings.size} --white {player}")


@contextlib.contextmanager
def _working(scheduler: str | None, jobs: int | None) -> Iterator["Workers"]:
    from outflank.arena.workers import start_workers

    with _resumable(), start_workers(scheduler, jobs) as workers:
        yield workers


@contextlib.contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        note("Stopped. To go on, repeat the command")
        raise typer.Exit(INTERRUPTED) from None


def _in_torch(model: "Model") -> "TorchModel":
    try:
        from outflank.training.torch_model import Network, TorchModel
    except ModuleNotFoundError:
        raise InputError(Claim("training.no-torch")) from None
    return TorchModel(Network(model))


def _distinct_openings(source: str | None) -> list[bytes]:
    from outflank.training.selfplay import opening_of

    return [] if source is None else sorted(set(_read_openings([source], opening_of)))


def _read_openings(
    sources: Iterable[str], opening_of: Callable[[Game], bytes], without_year: int | None = None
) -> list[bytes]:
    """The start of each game that begins from the usual position."""
    openings: list[bytes] = []
    start = Position()
    for source in sources:
        records = (
            record
            for record in Input([source], small_refusal="small.book")
            if record.game.start == start
        )
        found = [(record.date[:4], opening_of(record.game)) for record in records]
        if not any(opening for _, opening in found):
            raise InputError(Claim("training.no-usual-start", source=source[:200]))
        openings += (opening for year, opening in found if year != str(without_year))
    return openings


def _prepare_output(path: Path) -> None:
    """So that a bad place is found before the work, and not after it."""
    if path.is_dir():
        raise InputError(Claim("training.out-is-a-folder", path=path))
    path.parent.mkdir(parents=True, exist_ok=True)

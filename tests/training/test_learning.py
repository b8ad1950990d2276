import random
from copy import copy
from dataclasses import replace

import numpy as np
import pytest

from outflank import Color, Engine, Game, Position
from outflank.engine.weights import PROBCUT_ENTRY, Shape
from outflank.kernel import native
from outflank.rules import InputError
from outflank.strategy.heuristic import Heuristic, kernel_evaluation
from outflank.training.fitting import fit_network
from outflank.training.generating import SHARD_GAMES, generate_games
from outflank.training.model import Model
from outflank.training.probcut import fit_table
from outflank.training.selfplay import SelfPlay, opening_of
from outflank.training.shards import Games, read_games
from tests.support import GAME_WITH_PASSES, WIPE_OUT
from tests.training.support import contents, in_process

CORNERS = np.uint64(0x8100000000000081)
SETTINGS = {"games": SHARD_GAMES + 100, "depth": 1, "exact": 4}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    generate_games(folder, in_process(), **SETTINGS)
    return folder


def minimax(position):
    if outcome := position.outcome():
        return outcome.margin(position.turn)
    return max(-minimax(position.play(move)) for move in position.legal_moves)


def test_the_exact_labels_of_self_play_are_exact():
    searcher, engine = native.Searcher(kernel_evaluation(Heuristic()), 1, 1), Engine(hash_mb=1)
    checked = 0
    for seed in range(12):
        for discs, label in SelfPlay(2, 10, confidence=42).play(searcher, random.Random(seed), ()):
            position = Position.from_bitboards(*discs, Color.BLACK)
            assert not position.must_pass
            if position.empties <= 10:
                solved = engine.solve(position).score.discs
                assert label == (minimax(position) if position.empties <= 6 else solved)
                checked += 1
    assert checked > 80


def test_either_colour_may_make_the_first_exact_move():
    searcher, engine = native.Searcher(kernel_evaluation(Heuristic()), 1, 1), Engine(hash_mb=1)
    exact = [
        label == engine.solve(position).score.discs
        for seed in range(40)
        for discs, label in SelfPlay(1, 8).play(searcher, random.Random(seed), ())
        if (position := Position.from_bitboards(*discs, Color.BLACK)).empties == 9
    ]
    assert 10 < sum(exact) < len(exact) - 10


def test_self_play_starts_from_real_games_even_those_that_end_at_once():
    searcher = native.Searcher(kernel_evaluation(Heuristic()), 1, 1)
    real = Game(GAME_WITH_PASSES)
    openings = [opening_of(real), opening_of(Game(WIPE_OUT)), b""]
    games = [SelfPlay(1, 2).play(searcher, random.Random(seed), openings) for seed in range(60)]
    near_real = {
        ply.position.play(move).bitboards
        for ply in real.history[8:]
        for move in ply.position.legal_moves
    }
    assert any(game[0][0] in near_real for game in games if game)


def in_torch(model):
    torch = pytest.importorskip("torch", reason="the train extra is not installed")
    torch.set_num_threads(1)  # Its threads spin while they wait, and starve the other tests.
    from outflank.training.torch_model import Network, TorchModel

    return TorchModel(Network(model))


@pytest.mark.parametrize("shape", [Shape(64, 16), Shape(128, 8), Shape(256, 16)], ids=str)
def test_torch_computes_the_kernels_network(folder, shape):
    rng = np.random.default_rng(0)
    model = Model.untrained(rng, shape)
    model.embedding += rng.uniform(-0.1, 0.1, model.embedding.shape)
    boards = Games.load(folder / "shard-00001.npz").boards
    assert in_torch(model).predict(boards) == pytest.approx(model.predict(boards), abs=0.01)
    assert in_torch(model).weights() == model.weights()


@pytest.mark.parametrize(
    ("shape", "learner", "passes"),
    # Adam takes only three steps a pass here, and four-bit weights need more before they count.
    [(Shape(128, 8), copy, 8), (Shape(64, 16), copy, 8), (Shape(128, 8), in_torch, 12)],
    ids=["kernel", "version 1", "torch"],
)
def test_fitting_learns_a_known_function(folder, tmp_path, shape, learner, passes):
    games = Games.load(folder / "shard-00000.npz")
    corners = np.bitwise_count(games.boards & CORNERS).astype(np.float32)
    labels = 6 * (corners[:, 0] - corners[:, 1])
    replace(games, labels=labels).save(tmp_path / "corners.npz")
    rng = np.random.default_rng(0)
    errors = fit_network(
        learner(Model.untrained(rng, shape)), [tmp_path], rng, passes=passes, rate=1
    )
    assert errors[-1].validation < errors[0].validation
    assert errors[-1].validation < np.abs(labels).mean() / 3


def test_probcut_recovers_known_deviations():
    def deviation(empties, depth):
        return 500 if depth == empties else 150 + 5 * empties

    rng = random.Random(0)
    cases = [(empties, depth) for empties in range(10, 50, 3) for depth in (2, 4, 6, 8, empties)]
    table = fit_table([(*case, round(rng.gauss(0, deviation(*case)))) for case in cases * 60])
    entries = list(PROBCUT_ENTRY.iter_unpack(table))
    for empties, depth in ((20, 4), (40, 7), (18, 18)):
        shallow, fitted = entries[65 * empties + depth]
        assert shallow < depth
        assert fitted == pytest.approx(deviation(empties, depth), rel=0.12)


def test_validation_holds_out_whole_games(tmp_path):
    games = [[((1, 2), number)] * (1 + number % 7) for number in range(45)]
    Games.of(games).save(tmp_path / "a.npz")
    sources = [tmp_path, tmp_path / "a.npz"]  # A shard that is named twice counts once.
    training, validation = (read_games(sources, held_out=side) for side in (False, True))
    assert validation.labels.tolist() == [0] + [20] * 7 + [40] * 6
    assert set(training.labels) == set(range(45)) - {0, 20, 40}
    assert len(training) + len(validation) == 45


def test_games_are_the_same_however_they_were_reached(folder, tmp_path):
    generate_games(tmp_path, in_process(), **SETTINGS | {"games": 30})
    (tmp_path / ".shard-00001.npz.77.outflank-partial").write_bytes(b"cut short")
    generate_games(tmp_path, in_process(), **SETTINGS)
    assert contents(tmp_path) == contents(folder)
    assert [len(Games.load(path)) for path in sorted(folder.glob("*.npz"))] == [SHARD_GAMES, 100]


def test_another_seed_gives_other_games(folder, tmp_path):
    generate_games(tmp_path, in_process(), **SETTINGS | {"games": 5, "seed": 1})
    first, second = (Games.load(each / "shard-00000.npz").boards for each in (folder, tmp_path))
    assert not np.array_equal(first[:100], second[:100])


def test_games_of_other_settings_are_not_mixed_in(folder, tmp_path):
    with pytest.raises(InputError, match="differs in its depth, seed"):
        generate_games(folder, in_process(), **SETTINGS | {"depth": 2, "seed": 5})
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(InputError, match="already holds other files"):
        generate_games(tmp_path, in_process(), **SETTINGS)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "is of version 2"),
        ({"labels": np.float32([1, np.nan])}, "is damaged"),
        ({"labels": np.float32([1])}, "is damaged"),
        ({"lengths": np.uint8([3])}, "is damaged"),
        ({"boards": np.uint64([[1, 2], [3, 1]])}, "is damaged"),
        ({"boards": np.float32([[1, 2], [1, 2]])}, "is damaged"),
        ({"boards": np.array([None, {}])}, "is damaged"),
    ],
)
def test_a_shard_with_bad_content_is_refused(tmp_path, change, message):
    good = vars(Games.of([[((1, 2), 0), ((2, 1), 0)]])) | {"version": 1}
    np.savez(tmp_path / "bad.npz", **good | change)
    with pytest.raises(InputError, match=f"bad.npz {message}"):
        Games.load(tmp_path / "bad.npz")


def test_a_spoilt_shard_is_refused_or_read_aright(tmp_path):
    path, games = tmp_path / "bad.npz", Games.of([[((1, 2), 3), ((2, 1), -3)]])
    games.save(path)
    good = path.read_bytes()
    flipped = [good[:at] + bytes([good[at] ^ 9]) + good[at + 1 :] for at in range(len(good))]
    refused = 0
    for content in (b"", b"text", good[:-30], *flipped):
        path.write_bytes(content)
        try:
            assert Games.load(path).labels.tolist() == [3, -3]
        except InputError:
            refused += 1
    assert refused > len(good) / 2

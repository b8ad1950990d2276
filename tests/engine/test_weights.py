import struct

import numpy as np
import pytest

from outflank import Engine, Limit, Position
from outflank.engine.stored import FileFormat
from outflank.engine.weights import (
    NO_PROBCUT,
    PROBCUT_ENTRY,
    SHIPPED_WEIGHTS,
    VERSION_1_SHAPE,
    Shape,
    Weights,
)
from outflank.kernel import available_builds, native
from outflank.rules import InputError
from outflank.training.model import Model
from tests.support import random_game, scattered_position

COMMON_SHAPES = "b2g2a1h1b1g1c1f1d1e1 a1b1a2b2c1a3c2b3c3 c1d1e1f1c2d2e2f2 "
DIAGONALS = "a1h8b2g7c3f6d4e5 b1h7c2g6d3f5e4 "
DISC_SHAPES = COMMON_SHAPES + DIAGONALS + "b1c1d1b2c2d2c3d3 a2a3a4b2b3b4c3c4 c2b3c3d3c4d4d2b4"
MOVE_SHAPES = "a1b1a2b2c1a3", "c1d1e1f1d2e2"
OLD_DISC_SHAPES = COMMON_SHAPES + "a2h2b2g2c2f2d2e2 a3h3b3g3c3f3d3e3 a4h4b4g4c4f4d4e4 " + DIAGONALS
OLD_MOVE_SHAPE = "a1b1a2b2c1a3c2b3d1a4d2b4"


@pytest.fixture(scope="module")
def shipped():
    return Weights.load(SHIPPED_WEIGHTS)


@pytest.fixture(scope="module", params=["shipped", "wider", "version 1"])
def weights(request, shipped):
    if request.param == "shipped":
        return shipped
    rng = np.random.default_rng(0)
    if request.param == "wider":
        model = Model.from_weights(shipped).widened(rng, 256, 24)
        model.embedding[:, 128:] += rng.normal(0, 0.03, model.embedding[:, 128:].shape)
    else:
        model = Model.untrained(rng, VERSION_1_SHAPE)
        model.embedding += rng.normal(0, 0.06, model.embedding.shape)
        model.heads[..., :-2] *= 3
    return model.weights()


@pytest.fixture(scope="module")
def played():
    positions = (random_game(seed, 1 + seed % 60).position for seed in range(120))
    return [position.bitboards for position in positions if not position.is_over]


def grid(bitboard):
    return np.array([bitboard >> square & 1 for square in range(64)]).reshape(8, 8)


def reference_value(model, mover, opponent):
    """The network as its description reads, in discs."""
    own, other = grid(mover), grid(opponent)
    moves = grid(native.moves(mover, opponent)), grid(native.moves(opponent, mover))
    empty = 1 - own - other

    def touching(discs):
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(discs, 1), (3, 3))
        return windows.max(axis=(2, 3)) * empty

    counts = [cells.sum() for cells in (*moves, touching(other), touching(own))]
    is_old = model.shape.channels == 64
    disc_shapes = OLD_DISC_SHAPES if is_old else DISC_SHAPES
    inputs = [(shape, own + 2 * other, 3) for shape in disc_shapes.split()]
    if is_old:
        inputs += [(OLD_MOVE_SHAPE, cells, 2) for cells in moves]
    else:
        inputs += [(shape, empty + moves[0] + 2 * moves[1], 5) for shape in MOVE_SHAPES]
    channels = np.full((model.shape.channels // 64, 64), 0 if is_old else 0.5, float)
    for turn in range(4):
        first, rows = 0, []
        for shape, cells, base in inputs:
            squares = zip(shape[::2], shape[1::2], strict=True)
            digits = [np.rot90(cells, turn)[int(y) - 1, ord(x) - ord("a")] for x, y in squares]
            rows.append(first + sum(digit * base**place for place, digit in enumerate(digits)))
            first += base ** len(digits)
        rows.append(first + 64 * turn + counts[turn])
        channels += np.roll(model.embedding[rows].sum(axis=0).reshape(-1, 64), 16 * turn, axis=1)
    head = model.heads[empty.sum()]
    units = head[:, :-2] @ channels.ravel().clip(0, 1) ** 2 + head[:, -2]
    return 32 * units.clip([-8] + [0] * (len(units) - 1), 8) @ head[:, -1]


def test_the_float_model_is_the_network_that_is_described(weights, played):
    model = Model.from_weights(weights)
    expected = [reference_value(model, *discs) for discs in played]
    assert np.std(expected) > 5
    assert model.predict(np.array(played, np.uint64)) == pytest.approx(expected, abs=0.01)


def test_the_quantised_network_agrees_with_the_float_one(weights, played, kernel):
    model = Model.from_weights(weights)
    network = kernel.Network(weights.network, weights.probcut, *weights.shape)
    expected = model.predict(np.array(played, np.uint64))
    errors = np.array([network(*discs) / native.DISC for discs in played]) - expected
    errors = errors[np.abs(expected) < 60]  # Beyond that, an estimate is capped.
    assert np.abs(errors).mean() < 0.25
    assert np.abs(errors).max() < 1


def test_quantising_is_undone_exactly(weights):
    assert Model.from_weights(weights).weights().network == weights.network


@pytest.mark.skipif("avx2" not in available_builds(), reason="this processor has no AVX2")
@pytest.mark.parametrize("extreme", [False, True], ids=["fitted", "random bytes"])
def test_both_builds_give_identical_values(weights, played, extreme):
    from outflank.kernel import _avx2, _portable

    parameters = weights.network
    if extreme:
        parameters = np.random.default_rng(0).bytes(len(parameters))
    boards = played + [scattered_position(seed, seed % 64).bitboards for seed in range(1000)]
    fast, portable = (
        build.Network(parameters, NO_PROBCUT, *weights.shape) for build in (_avx2, _portable)
    )
    values = [fast(*discs) for discs in boards]
    assert values == [portable(*discs) for discs in boards]
    assert len(set(values)) > 20


def test_saved_weights_play_as_the_originals(shipped, tmp_path):
    shipped.save(tmp_path / "copy.weights")
    position, limit = random_game(1, 40).position, Limit(depth=5)
    copied = Engine(evaluation=tmp_path / "copy.weights", hash_mb=1).analyse(position, limit)
    assert copied.lines == Engine(hash_mb=1).analyse(position, limit).lines
    assert [file.name for file in tmp_path.iterdir()] == ["copy.weights"]


def test_a_file_states_its_shape(weights, tmp_path):
    weights.save(tmp_path / "any.weights")
    assert Weights.load(tmp_path / "any.weights") == weights


def test_widening_keeps_the_values_and_narrowing_is_refused(shipped, played):
    rng, boards = np.random.default_rng(0), np.array(played, np.uint64)
    model = Model.from_weights(shipped)
    wider = model.widened(rng, 256, 32)
    assert wider.shape == Shape(256, 32)
    assert wider.predict(boards) == pytest.approx(model.predict(boards), abs=1)
    with pytest.raises(InputError, match="256 channels"):
        wider.widened(rng, 128, None)
    with pytest.raises(InputError, match="reads other patterns"):
        Model.untrained(rng, VERSION_1_SHAPE).widened(rng, 128, None)
    with pytest.raises(InputError, match="64/128/256"):
        model.widened(rng, 100, None)


def test_the_shipped_weights_are_small_and_call_the_start_even():
    assert SHIPPED_WEIGHTS.stat().st_size <= 12_000_000
    assert abs(Engine(hash_mb=1).analyse(Position(), Limit(depth=6)).score.discs) < 3


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda good: good[:99_999] + bytes([good[99_999] ^ 1]) + good[100_000:], "is damaged"),
        (lambda good: good[:-1], "is damaged"),
        (lambda good: good + b"\n", "is damaged"),
        (lambda good: good[:24], "is damaged"),
        (lambda good: good[:20], "is not an Outflank weights file"),
        (lambda good: b"", "is not an Outflank weights file"),
        (lambda good: b"PK\x03\x04" + good[4:], "is not an Outflank weights file"),
        (lambda good: b"outflank book   " + good[16:], "is not an Outflank weights file"),
        (lambda good: good[:16] + struct.pack("<I", 99) + good[20:], "of version 99"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, spoil, message):
    path = tmp_path / "bad.weights"
    path.write_bytes(spoil(SHIPPED_WEIGHTS.read_bytes()))
    with pytest.raises(InputError, match=f"bad.weights .*{message}"):
        Engine(evaluation=path)


def test_a_sound_checksum_does_not_excuse_bad_content(shipped, tmp_path):
    path = tmp_path / "bad.weights"
    endless_probcut = PROBCUT_ENTRY.pack(64, 1) * (65 * 65)
    sound = shipped.probcut + shipped.network
    own = struct.pack("<HH", *shipped.shape)
    spoilt = [(2, own + sound[:-2]), (2, own + endless_probcut + shipped.network)]
    spoilt += [(1, sound), (1, b""), (2, b"")]
    spoilt += [(2, struct.pack("<HH", *shape) + sound) for shape in ((256, 8), (128, 0), (127, 8))]
    for version, content in spoilt:
        FileFormat("weights", version).write(path, content)
        with pytest.raises(InputError, match="is damaged"):
            Weights.load(path)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "absent.weights", tmp_path):
        with pytest.raises(InputError, match=path.name):
            Engine(evaluation=path)

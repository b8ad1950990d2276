"""No argument from Python may crash the kernel."""

import contextlib
import math

import numpy as np
import pytest

from outflank import Position
from outflank.engine.weights import NO_PROBCUT, PROBCUT_ENTRY

START = Position().bitboards
NUMBERS = tuple(range(65))
WEIGHTS = [[1] * 9] * 65
WRONG_TYPES = None, "1", [None], object()
EXTREMES = (
    *(0, 1, -1, 64, 65, 255, 256, 2**31, 2**63, 2**64 - 1, 2**64, math.nan, math.inf, True),
    *(b"", b"\xff" * 200, (), np.zeros(0), np.zeros((3, 2), np.uint64), np.full((1, 60), 99, "i1")),
)


def network_parameters(kernel, byte=b"\0"):
    return byte * (kernel.table_layout(128)[0] * 64 + 2 * kernel.HEADS * 8 * 130)


def good_calls(kernel):
    """Each call, with arguments that it takes."""
    evaluation = kernel.Heuristic(WEIGHTS)
    boards, moves, numbers = np.array([START], np.uint64), np.array([37]), np.zeros(1, "f4")
    games = np.full((1, 60), -1, "i1")
    embedding = np.zeros((kernel.table_layout(64)[0], 64), "f4")
    heads = np.zeros((65, 16, 66), "f4")
    arguments = {
        "supports_avx2": (),
        "pick": (5, NUMBERS),
        "moves": START,
        "legal_moves": (*START, NUMBERS),
        "play": (*START, 37),
        "replay": (*START, b"\x25", 8),
        "features": (*START, 8),
        "risky_squares": (1, 8),
        "first_region": (1,),
        "random_games": (0, 0, *START, games.copy(), 8),
        "random_moves": (0, boards, moves.copy(), 8),
        "planes": (boards, np.zeros((1, 2, 8, 8), "i1"), 8),
        "masks": (boards, np.zeros((1, 65), bool), 8),
        "step": (boards, moves, boards.copy(), np.zeros(1, bool), np.zeros(1, "i1"), 8),
        "replay_games": (*START, games, np.zeros((1, 60, 2), np.uint64), games.copy(), 8),
        "fit": (embedding, heads, boards, numbers, 0.1, 0.1, True, numbers.copy()),
        "Heuristic": (WEIGHTS,),
        "Network": (network_parameters(kernel), NO_PROBCUT, 128, 8),
        "table_layout": (128,),
        "select_rows": (128, boards, np.zeros((1, kernel.TURNS, kernel.ROWS_PER_TURN), np.int64)),
        "Searcher": (evaluation, 1, 1),
        "SmallSearcher": (WEIGHTS, 6, 1),
    }
    search = kernel.Searcher(evaluation, 1, 2).search
    query = *START, 3, -100, 100, kernel.FULL_WIDTH, False, 60.0, 5000, bool
    return {name: (getattr(kernel, name), given) for name, given in arguments.items()} | {
        "Evaluation": (evaluation, START),
        "search": (search, query),
        "small search": (kernel.SmallSearcher(WEIGHTS, 6, 1).search, query),
    }


def test_every_call_is_tried(kernel):
    names = {name for name in dir(kernel) if name[0] != "_" and callable(getattr(kernel, name))}
    # A good call of this one would replace the moves and colours that `Position` hands out.
    assert names - good_calls(kernel).keys() == {"position_base"}
    with pytest.raises(ValueError, match="65 moves"):
        kernel.position_base((), tuple, 0, 1)
    with pytest.raises(ValueError, match="kind of tuple"):
        kernel.position_base(NUMBERS, list, 0, 1)


def test_a_wrong_type_is_refused_and_an_extreme_value_is_survived(kernel):
    for call, arguments in good_calls(kernel).values():
        call(*arguments)
        for index in range(len(arguments)):
            before, after = arguments[:index], arguments[index + 1 :]
            for value in WRONG_TYPES:
                with pytest.raises((TypeError, ValueError)):
                    call(*before, value, *after)
            for value in EXTREMES:
                with contextlib.suppress(TypeError, ValueError):
                    call(*before, value, *after)


def test_overlapping_bitboards_are_refused_everywhere(kernel):
    def overlapping(argument):
        is_boards = isinstance(argument, np.ndarray) and argument.shape == (1, 2)
        is_bitboard = isinstance(argument, int) and argument in START
        return argument | 1 if is_boards or is_bitboard else argument

    tried = 0
    for call, arguments in good_calls(kernel).values():
        spoilt = [overlapping(argument) for argument in arguments]
        if any(new is not old for new, old in zip(spoilt, arguments, strict=True)):
            tried += 1
            with pytest.raises(ValueError, match="overlap"):
                call(*spoilt)
    assert tried >= 12


@pytest.mark.parametrize(
    ("depth", "alpha", "beta"), [(-1, 0, 1), (1, 0, 0), (1, 1, 0), (1, -9000, 0), (1, 0, 9000)]
)
def test_bad_depths_and_windows(kernel, depth, alpha, beta):
    search, arguments = good_calls(kernel)["search"]
    with pytest.raises(ValueError, match=r"depth|window"):
        search(*START, depth, alpha, beta, *arguments[5:])


def test_bad_sizes(kernel):
    evaluation = kernel.Heuristic(WEIGHTS)
    for sizes in (0, 1), (kernel.MAX_MEGABYTES + 1, 1), (1, 0), (1, kernel.MAX_THREADS + 1):
        with pytest.raises(ValueError, match="bad"):
            kernel.Searcher(evaluation, *sizes)
    for weights in WEIGHTS[1:], [[1] * 8] * 65, [[2**15] * 9] * 65:
        with pytest.raises(TypeError):
            kernel.Heuristic(weights)
    with pytest.raises(ValueError, match="wrong size"):
        kernel.Network(network_parameters(kernel)[1:], NO_PROBCUT, 128, 8)
    with pytest.raises(ValueError, match="no shallower"):  # It would recurse without end.
        kernel.Network(network_parameters(kernel), PROBCUT_ENTRY.pack(60, 1) * 65 * 65, 128, 8)


def test_the_largest_weights_stay_short_of_a_wipe_out(kernel):
    lopsided = Position("XXXXXXO-" * 8 + " X").bitboards
    evaluations = [kernel.Heuristic([[weight] * 9] * 65) for weight in (2**15 - 1, -(2**15))]
    evaluations += [
        kernel.Network(network_parameters(kernel, byte), NO_PROBCUT, 128, 8)
        for byte in (b"\x7f", b"\x80")
    ]
    assert all(abs(evaluation(*lopsided)) < 64 * kernel.DISC for evaluation in evaluations)

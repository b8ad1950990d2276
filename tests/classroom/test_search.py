from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from outflank import InputError, Move, Position
from outflank.classroom import (
    AlphaBeta,
    Minimax,
    MonteCarlo,
    compare,
    disc_difference,
    random_agent,
    square_weights,
)
from outflank.classroom.evaluations import WIN
from outflank.strategy import Heuristic
from tests import reference
from tests.support import positions, random_game

OPTIONS = [{"ordering": ordering, "table": table} for ordering in (0, 1) for table in (0, 1)]


def value_of(position, move, evaluate, depth):
    after = position.play(move)
    if outcome := after.outcome():
        margin = outcome.margin(position.turn)
        return margin + WIN * ((margin > 0) - (margin < 0))
    return -Minimax(evaluate, depth - 1).search(after).value


@settings(max_examples=40)
@given(positions().filter(lambda position: not position.is_over))
def test_alpha_beta_finds_the_value_of_minimax_and_a_move_that_has_it(position):
    for evaluate in disc_difference, Heuristic():
        full = Minimax(evaluate, 3).search(position)
        for options in OPTIONS:
            pruned = AlphaBeta(evaluate, 3, **options).search(position)
            assert pruned.value == full.value == value_of(position, pruned.move, evaluate, 3)
            assert pruned.nodes <= full.nodes


def test_each_refinement_keeps_the_value_and_saves_nodes():
    searchers = [Minimax(square_weights, 5), *(AlphaBeta(square_weights, 5, **o) for o in OPTIONS)]
    results = [
        [searcher.search(random_game(seed, empties).position) for searcher in searchers]
        for seed, empties in enumerate((56, 54, 12, 11, 10, 9))
    ]
    assert all(len({result.value for result in row}) == 1 for row in results)
    full, plain, table, ordered, both = (
        sum(result.nodes for result in column) for column in zip(*results, strict=True)
    )
    assert full > 3 * plain
    assert plain > table > both
    assert plain > ordered > both


@pytest.mark.parametrize("seed", range(8))
def test_a_search_to_the_end_finds_the_true_margin(seed):
    position = random_game(seed, 6).position
    margin = reference.solve(*map(reference.to_set, position.bitboards))
    for searcher in Minimax(depth=12), AlphaBeta(depth=12, ordering=True, table=True):
        assert searcher.search(position).value == margin + WIN * ((margin > 0) - (margin < 0))


def test_minimax_counts_every_position():
    assert Minimax(depth=4).search(Position()).nodes == 1 + 4 + 12 + 56 + 244


@pytest.mark.parametrize("options", OPTIONS)
def test_a_tree_holds_the_nodes_of_the_search_and_every_move_that_was_cut(options):
    position, searcher = random_game(1, 56).position, AlphaBeta(depth=5, **options)
    tree = searcher.tree(position)
    assert sum(not node.cut for node in tree) == searcher.search(position).nodes
    assert any(node.cut for node in tree)
    assert any("table" in node.note for node in tree) == options["table"]

    def check(node, here):
        if node.children:
            assert sorted(child.move for child in node.children) == list(here.legal_moves)
        for child in node.children:
            check(child, here.play(child.move))

    check(tree, position)


def test_the_values_and_bounds_in_a_tree_are_true_for_the_root():
    position = random_game(2, 50).position
    relations = set()

    def check(node, here, depth):
        relation, shown = node.note.split()
        true = Minimax(depth=depth).search(here).value if depth else square_weights(here)
        true *= 1 if here.turn is position.turn else -1
        assert {"=": true == int(shown), "<=": true <= int(shown), ">=": true >= int(shown)}[
            relation
        ]
        relations.add(relation)
        for child in node.children:
            if not child.cut:
                check(child, here.play(child.move), depth - 1)

    check(AlphaBeta(depth=3).tree(position), position, 3)
    assert relations == {"=", "<=", ">="}


def test_a_tree_shows_passes_and_finished_games():
    tree = Minimax(depth=3).tree(Position("OX" + "-" * 62 + " X"))
    assert str(tree) == "root = loss by 64\n`- pass = loss by 64\n   `- c1 = loss by 64"


def test_a_tree_draws_itself_in_a_notebook():
    tree = AlphaBeta(depth=2).tree(Position())
    labels = ElementTree.fromstring(tree._repr_svg_()).findall("{*}text")
    assert sorted(label.text for label in labels) == sorted(
        line.lstrip("|`- ") for line in str(tree).splitlines()
    )


def test_monte_carlo_beats_random_play():
    assert compare(MonteCarlo(simulations=25, seed=0), random_agent(0), 6).interval[0] > 0.5


@pytest.mark.parametrize("evaluate", [None, disc_difference])
def test_monte_carlo_finds_the_only_winning_move(evaluate):
    found = 0
    for seed in range(40):
        position = random_game(seed, 4).position
        wins = [
            move
            for move in position.legal_moves
            if value_of(position, move, disc_difference, 9) > 0
        ]
        if len(wins) == 1 < len(position.legal_moves):
            assert MonteCarlo(evaluate, 300, seed=0)(position) == wins[0]
            found += 1
    assert found >= 3


def test_monte_carlo_adds_a_node_and_a_visit_with_each_simulation():
    assert MonteCarlo(simulations=30).search(Position()).nodes == 31
    tree = MonteCarlo(simulations=30, seed=0).tree(Position(), depth=1)
    assert sum(int(child.note.partition("n=")[2]) for child in tree.children) == 30
    assert {child.move for child in tree.children} == set(map(Move, ["d3", "c4", "f5", "e6"]))


@pytest.mark.parametrize("searcher", [Minimax, AlphaBeta, MonteCarlo])
def test_a_slip_in_the_arguments_is_named(searcher):
    for size in 0, -1, 2.5, "3":
        with pytest.raises(InputError, match="whole number of at least 1"):
            searcher(disc_difference, size)
    with pytest.raises(InputError, match="evaluation must be a function"):
        searcher(3)
    for wrong in None, float("nan"):
        with pytest.raises(InputError, match=f"must return a number, not {wrong}"):
            searcher(lambda position, wrong=wrong: wrong)(Position())

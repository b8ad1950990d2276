from outflank import Limit, Position
from outflank.engine.search import UNBOUNDED, Search
from outflank.engine.stages import Stage


class ContrarySearcher:
    """Fails high and low in turn, as selective searches can, until its window is wide."""

    def __init__(self):
        self.calls = 0

    def forget(self):
        pass

    def search(self, mover, opponent, depth, alpha, beta, *budget):
        self.calls += 1
        assert self.calls < 50
        if (alpha, beta) == (-UNBOUNDED, UNBOUNDED):
            return 0, bytes([37]), 1, True
        high = beta < UNBOUNDED and (self.calls % 2 or alpha == -UNBOUNDED)
        return (beta, bytes([37]), 1, True) if high else (alpha, b"", 1, True)


def test_searches_that_contradict_each_other_still_end():
    search = Search(ContrarySearcher(), Position(), Limit(depth=5), None)
    [(line,)] = search.best_move([Stage(5)])
    assert str(line) == "+0.00 f5"

"""Reversi the plain, slow way, on sets of (column, row). It shares no code with Outflank."""

SQUARES = [(x, y) for y in range(8) for x in range(8)]
LINES = [(1, 0), (0, 1), (1, 1), (-1, 1)]
DIRECTIONS = LINES + [(-dx, -dy) for dx, dy in LINES]


def to_set(bitboard):
    return frozenset(square for index, square in enumerate(SQUARES) if bitboard >> index & 1)


def to_bitboard(squares):
    return sum(1 << (8 * y + x) for x, y in squares)


def ray(square, direction):
    x, y = square[0] + direction[0], square[1] + direction[1]
    while 0 <= x < 8 and 0 <= y < 8:
        yield x, y
        x, y = x + direction[0], y + direction[1]


def flips(own, other, square):
    flipped = set()
    for direction in DIRECTIONS:
        run = []
        for step in ray(square, direction):
            if step not in other:
                if step in own:
                    flipped.update(run)
                break
            run.append(step)
    return flipped


def empties(own, other):
    return [square for square in SQUARES if square not in own and square not in other]


def moves(own, other):
    return [square for square in empties(own, other) if flips(own, other, square)]


def play(own, other, square):
    """The next mover's discs, and then its opponent's."""
    flipped = flips(own, other, square)
    return other - flipped, own | flipped | {square}


def successors(own, other):
    """Every next position, the one after a forced pass included."""
    after = [play(own, other, square) for square in moves(own, other)]
    return after or ([(other, own)] if moves(other, own) else [])


def final_margin(own, other):
    lead, left = len(own) - len(other), 64 - len(own) - len(other)
    return lead + left if lead > 0 else lead - left if lead < 0 else 0


def solve(own, other):
    """The final margin under perfect play, by minimax with no pruning."""
    values = [-solve(*after) for after in successors(own, other)]
    return max(values) if values else final_margin(own, other)

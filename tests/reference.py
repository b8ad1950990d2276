"""Reversi the plain, slow way, on sets of (column, row). It shares no code with Outflank."""

from functools import cache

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


@cache
def solve(own, other):
    """The final margin under perfect play, by minimax with no pruning."""
    values = [-solve(*after) for after in successors(own, other)]
    return max(values) if values else final_margin(own, other)


def minimax(own, other, depth, estimate):
    """The value `depth` discs ahead, by `estimate` in discs. A pass costs no depth."""
    legal = moves(own, other)
    if not legal:
        stuck = not moves(other, own)
        return final_margin(own, other) if stuck else -minimax(other, own, depth, estimate)
    if depth == 0:
        return estimate(own, other)
    return max(-minimax(*play(own, other, square), depth - 1, estimate) for square in legal)


CORNERS = {(0, 0), (7, 0), (0, 7), (7, 7)}
EDGES = [[(i, side) for i in range(8)] for side in (0, 7)] + [
    [(side, i) for i in range(8)] for side in (0, 7)
]
BORDER = {square for edge in EDGES for square in edge}


@cache
def neighbours(square):
    return {next(ray(square, direction), None) for direction in DIRECTIONS} - {None}


@cache
def kept_on_edge(own, other):
    """The discs in the top row that stay `own`, whoever takes its empty squares in any order."""
    kept = own
    for square in set(EDGES[0]) - own - other:
        theirs, ours = play(own, other, square)
        kept &= kept_on_edge(ours, theirs) & kept_on_edge(*play(other, own, square))
    return kept


def stable(own, other):
    """Discs that their edge keeps, and inner ones that cannot flip along any of their lines."""
    found = set()
    for edge in EDGES:
        at_top = (frozenset((i, 0) for i in range(8) if edge[i] in side) for side in (own, other))
        found |= {edge[i] for i, _ in kept_on_edge(*at_top)}

    def is_safe(square, dx, dy):
        ahead, behind = list(ray(square, (dx, dy))), list(ray(square, (-dx, -dy)))
        is_full = all(step in own or step in other for step in ahead + behind)
        return is_full or ahead[0] in found or behind[0] in found

    while more := {s for s in own - BORDER - found if all(is_safe(s, *line) for line in LINES)}:
        found |= more
    return found


def regions(squares):
    groups = []
    for square in squares:
        touching = [group for group in groups if group & neighbours(square)]
        groups = [group for group in groups if group not in touching]
        groups.append({square}.union(*touching))
    return groups


def risky(empty):
    return {square for corner in CORNERS & set(empty) for square in neighbours(corner)}


def facts(own, other):
    empty, legal = set(empties(own, other)), set(moves(own, other))
    odd = {square for region in regions(empty) if len(region) % 2 for square in region}
    return {
        "corners": own & CORNERS,
        "x_squares": (own & risky(empty)) - BORDER,
        "c_squares": own & risky(empty) & BORDER,
        "edges": (own & BORDER) - CORNERS,
        "mobility": legal,
        "discs": own,
        "stable": stable(own, other),
        "frontier": {square for square in own if neighbours(square) & empty},
        "parity": legal & odd,
    }

"""Reads the coach's sentences as a person would, and checks them on the slow reference's board.

It shares no code with the coach. A sentence that it cannot read counts as false.
"""

import re
from collections import namedtuple
from functools import cache

from tests import reference

NAMES = [column + row for row in "12345678" for column in "abcdefgh"]
AT = dict(zip(NAMES, reference.SQUARES, strict=True))
CORNERS = {AT[name] for name in ("a1", "h1", "a8", "h8")}
EDGES = {
    "top": [(x, 0) for x in range(8)],
    "bottom": [(x, 7) for x in range(8)],
    "left": [(0, y) for y in range(8)],
    "right": [(7, y) for y in range(8)],
}
BORDER = {square for edge in EDGES.values() for square in edge}
WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
SLOTS = {"sq": "[a-h][1-8]", "side": "(?i:black|white)", "n": r"\w+", "any": ".+?"}

Board = namedtuple("Board", "discs turn")


def other(side):
    return "black" if side == "white" else "white"


def number(word):
    special = {"none": 0, "once": 1, "twice": 2}
    return special[word] if word in special else WORDS.index(word) if word in WORDS else int(word)


def moves_later(phrase):
    if phrase == "on the next move":
        return 1
    return number(re.fullmatch(r"(\w+) moves? later", phrase)[1])


def empty(board):
    return set(reference.empties(*board.discs.values()))


def legal(board, side):
    return set(reference.moves(board.discs[side], board.discs[other(side)]))


def can_move(own, theirs):
    return any(reference.flips(own, theirs, square) for square in reference.empties(own, theirs))


def around(square):
    return {(square[0] + dx, square[1] + dy) for dx, dy in reference.DIRECTIONS}


def risky(board):
    return {square for corner in CORNERS & empty(board) for square in around(corner)}


def region(board, square):
    free, found = empty(board), {square}
    while grown := {near for one in found for near in around(one)} & free - found:
        found |= grown
    return found


@cache
def fixed_on_edge(edge):
    """The places on an edge that no sequence of discs placed along it can flip."""
    fixed = {at for at, cell in enumerate(edge) if cell}
    for at, side in ((at, side) for at in range(8) if not edge[at] for side in ("black", "white")):
        own, theirs = ({(x, 0) for x in range(8) if edge[x] == s} for s in (side, other(side)))
        turned = {x for x, _ in reference.flips(own, theirs, (at, 0))}
        after = tuple(side if x == at or x in turned else edge[x] for x in range(8))
        fixed &= fixed_on_edge(after) - turned
    return frozenset(fixed)


def stable(board, side):
    own, free = board.discs[side], empty(board)
    colors = {square: color for color, discs in board.discs.items() for square in discs}
    safe = own & {
        edge[at] for edge in EDGES.values() for at in fixed_on_edge(tuple(map(colors.get, edge)))
    }

    def is_safe_along(square, dx, dy):
        rays = [list(reference.ray(square, step)) for step in ((dx, dy), (-dx, -dy))]
        return not free & {*rays[0], *rays[1]} or rays[0][0] in safe or rays[1][0] in safe

    while more := {
        square
        for square in own - safe - BORDER
        if all(is_safe_along(square, *line) for line in reference.LINES)
    }:
        safe |= more
    return safe


COUNTS = {
    "legal move": legal,
    "move clear of the X- and C-squares": lambda board, side: legal(board, side) - risky(board),
    "frontier disc": lambda board, side: {
        disc for disc in board.discs[side] if around(disc) & empty(board)
    },
    "edge disc": lambda board, side: board.discs[side] & BORDER - CORNERS,
    "clearly stable disc": stable,
}
# What a headline is about, whose count that is, and whether it says that the count is higher.
HEADLINES = {
    "narrows {side}'s choice": ("legal move", None, False),
    "keeps {side}'s choice wide": ("legal move", "own", True),
    "gives {side} more choice": ("legal move", "theirs", True),
    "leaves {side} short of safe moves": ("move clear", None, False),
    "keeps safe moves for {side}": ("move clear", "own", True),
    "gives {side} more safe moves": ("move clear", "theirs", True),
    "gives {rival} more to play against": ("frontier", "own", True),
    "gives {rival} less to play against": ("frontier", "own", False),
    "leaves {side} less exposed": ("frontier", "theirs", False),
    "leaves {side} more exposed": ("frontier", "theirs", True),
    "loses ground on the edges": ("edge", "own", False),
    "gains ground on the edges": ("edge", "own", True),
    "lets {side} onto the edges": ("edge", "theirs", True),
    "holds {side} back from the edges": ("edge", "theirs", False),
    "misses discs that could be secured for good": ("clearly", "own", False),
    "secures discs for good": ("clearly", "own", True),
    "lets {side} secure discs for good": ("clearly", "theirs", True),
    "stops {side} from securing as many discs": ("clearly", "theirs", False),
}
MAXIMS = (
    "Few discs is good, but none loses",
    "Early on, more discs mean more for (Black|White) to play against",
    "What the last move flips is never flipped back",
    "A frontier disc touches an empty square, and so gives the other side moves",
    "Edge discs are hard to flip",
    "It takes calculation, so compare the two lines",
    "Its line shows what follows",
)


class Play:
    """A line on the reference's board. Everything is listed by discs placed."""

    def __init__(self, start, line):
        self.placed, self.boards, self.passers, self.score = [], [], [], line.score.discs
        self.moves = [str(move) for move in line.pv]
        discs, side = start
        for square in (AT[name] for name in self.moves if name != "pass"):
            assert square not in discs[side] | discs[other(side)], "a move on a disc"
            assert reference.flips(discs[side], discs[other(side)], square), "an illegal move"
            theirs, own = reference.play(discs[side], discs[other(side)], square)
            discs = {side: own, other(side): theirs}
            self.placed.append((side, square))
            if can_move(theirs, own):
                side = other(side)
            elif can_move(own, theirs):
                self.passers.append(other(side))
            self.boards.append(Board(discs, side))
        self.end = self.boards[-1]
        self.is_whole = not legal(self.end, side)


class Reader:
    """Each method is a clause: its docstring is the wording, and it returns whether that holds."""

    def __init__(self, position, lines, reason):
        sides = {side: reference.to_set(position.bitboard(side)) for side in ("black", "white")}
        self.me, self.you = str(position.turn), other(position.turn)
        self.start = Board(sides, self.me)
        self.plays = {str(line.move): Play(self.start, line) for line in lines}
        self.lit = {AT[str(square)] for square in reason.squares}

    def gives_corner(self, _, kind, move, side, corner, when):
        """(The ([XC])-square )?{sq} lets {side} take the corner {sq} {any}"""
        is_named = not kind or self._is_risky(kind, move, corner)
        taken = self.plays[move].placed[moves_later(when)] == (side, AT[corner])
        return is_named and taken and side == self.you and self.lit == {AT[corner]} <= CORNERS

    def denies_corner(self, move, side, corner, for_now):
        """{sq} keeps {side} out of {sq}( for now)?"""
        play = self.plays[move]
        return AT[corner] not in play.end.discs[side] and (for_now or play.is_whole)

    def misses_corner(self, move, corner, for_now):
        """{sq} does not get {sq}( for now)?"""
        return self.denies_corner(move, self.me, corner, for_now)

    def takes_corner(self, move):
        """{sq} takes a corner"""
        return AT[move] in CORNERS

    def wins_corner(self, move, corner, when):
        """{sq} wins the corner {sq} {any}"""
        taken = self.plays[move].placed[moves_later(when)] == (self.me, AT[corner])
        return taken and AT[corner] in CORNERS

    def sacrifices(self, move, side, corner, when):
        """{sq} gives up a corner on purpose: {side} takes {sq} {any}, and that is a price worth paying"""  # noqa: E501
        return self.gives_corner("", "", move, side, corner, when) and self.is_best(move)

    def is_risky(self, move, kind, corner, side):
        """{sq} is an? ([XC])-square: a disc there is a stepping stone to the empty corner {sq} for {side}"""  # noqa: E501
        return self._is_risky(kind, move, corner) and side == self.you

    def is_not_risky(self, move):
        """{sq} (?:takes no such risk|is safer than ..)"""
        return AT[move] not in risky(self.start)

    def is_sound(self, move, side, corner):
        """{sq} is an X-square, but a sound one: {side} does not get {sq} in the best line"""
        is_kept = self.denies_corner(move, side, corner, True) and side == self.you
        return self._is_risky("X", move, corner) and is_kept and self.is_best(move)

    def flips(self, move, count):
        """{sq} flips (?:only )?{n}(?: discs?)?"""
        discs = self.start.discs
        return len(reference.flips(discs[self.me], discs[self.you], AT[move])) == number(count)

    def is_wiped_out(self, move, side, color, when):
        """{sq} lets {side} flip every {side} disc {any}"""
        board = self.plays[move].boards[moves_later(when)]
        return (side, color) == (self.you, self.me) and not board.discs[color]

    def survives(self, move):
        """{sq} stays in the game"""
        return self.plays[move].end.discs[self.me]

    def ends_with_edge(self, move, verb, name, side, count, rival_count, rival):
        """{sq} (wins|loses) the {n} edge: with best play {side} ends up with {n} of its 8 squares, against {n} after {sq}"""  # noqa: E501
        plays = self.plays[move], self.plays[rival]
        held = [len(play.end.discs[side].intersection(EDGES[name])) for play in plays]
        return (
            held == [number(count), number(rival_count)]
            and (held[0] > 4 if verb == "wins" else held[0] < 4)
            and (side, self.lit) == (self.me, set(EDGES[name]))
            and all(play.is_whole for play in plays)
        )

    def passes(self, move, headline, side, count, rival, rival_count):
        """{sq} {any}: with best play {side} (?:must pass {n}(?: times)?|does not have to pass), but after {sq} (?:must pass {n}(?: times)?|does not have to pass)"""  # noqa: E501
        found = [self.plays[name].passers.count(side) for name in (move, rival)]
        name = side.title()
        fewer = (f"keeps moves in hand for {name}", f"gives {name} more turns")
        return found == [number(count or "no"), number(rival_count or "no")] and (
            headline == f"runs {name} out of moves" if found[0] > found[1] else headline in fewer
        )

    def enters_region(self, move, parity, size, side):
        """{sq} (?:opens|goes into) an (odd|even) region of {n} squares?, (?:and|where) {side} gets the last move(?: there)?"""  # noqa: E501
        squares = region(self.start, AT[move])
        last = [who for who, square in self.plays[move].placed if square in squares][-1]
        return (len(squares), len(squares) % 2, last) == (number(size), parity == "odd", side)

    def gives_last_move(self, move, side, rival, rival_side):
        """{sq} gives {side} the last move of the game, which {sq} keeps for {side}"""
        plays = self.plays[move], self.plays[rival]
        last = [play.placed[-1][0] for play in plays if play.is_whole]
        return last == [side, rival_side] == [self.you, self.me]

    def keeps_last_move(self, move, side, rival, rival_side):
        """{sq} keeps the last move of the game for {side}, which {sq} gives to {side}"""
        return self.gives_last_move(rival, rival_side, move, side)

    def counts(self, move, headline, when, side, count, noun, rival_count, rival):
        """{sq} {any}: (?:(\\w+ moves? later) )?{side} has {n} {any}, against {n} after {sq}"""
        step, noun = moves_later(when) if when else 0, re.sub(r"(move|disc)s", r"\1", noun)
        own, rivals = (COUNTS[noun](self.plays[name].boards[step], side) for name in (move, rival))
        headline = headline.replace(side.title(), "{side}").replace(other(side).title(), "{rival}")
        subject, whose, is_higher = HEADLINES.get(headline, ("?", None, None))
        return (
            (len(own), len(rivals)) == (number(count), number(rival_count))
            and noun.startswith(subject)
            and whose in (None, "own" if side == self.me else "theirs")
            and (len(own) > len(rivals) if is_higher else len(own) < len(rivals))
            and own == self.lit
        )

    def is_best(self, move):
        """No simple idea explains why {sq} is (?:best|better than ..)"""
        return self.plays[move].score == max(play.score for play in self.plays.values())

    def is_as_good_as_any(self, move):
        """{sq} is as good as any: every move here is worth about the same"""
        return all(0 <= self.plays[move].score - play.score < 2 for play in self.plays.values())

    def is_forced(self, move):
        """{sq} is the only legal move"""
        return legal(self.start, self.me) == {AT[move]}

    def _is_risky(self, kind, move, corner):
        is_beside = AT[corner] in CORNERS & empty(self.start) & around(AT[move])
        return is_beside and (kind == "C") == (AT[move] in BORDER)


CLAUSES = {
    re.compile(method.__doc__.format(**{k: f"({v})" for k, v in SLOTS.items()})): method
    for method in vars(Reader).values()
    if callable(method) and method.__doc__
}


def read(clause):
    """The method that checks a clause and its arguments, or None."""
    for pattern, method in CLAUSES.items():
        if found := pattern.fullmatch(clause):
            return method, [w.lower() if w in ("Black", "White") else w for w in found.groups()]
    return None


def clauses(text):
    parts = re.split(r"\. |, where(?:as)? (?=[a-h][1-8])", text.removesuffix("."))
    return [part for part in parts if not any(re.fullmatch(maxim, part) for maxim in MAXIMS)]


def false_claims(position, lines, reason):
    """What is wrong with a reason, given the engine's lines for the moves that it compares."""
    reader = Reader(position, lines, reason)
    faults = [c for c in clauses(reason.text) if not (m := read(c)) or not m[0](reader, *m[1])]
    for line in filter(None, (reason.line, reason.other_line)):
        shown = [str(move) for move in line]
        whole = reader.plays[shown[0]].moves
        if shown != whole[: len(shown)] and shown != [*whole, "pass"]:
            faults.append(f"{' '.join(shown)} is not the engine's line")
    return faults

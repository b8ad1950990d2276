"""A book packed into a file that never changes, as the shipped one is."""

import struct
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path

from outflank.engine.book import Key, Leaf, Node, NodeBook, position_at, step
from outflank.engine.stored import FileFormat
from outflank.kernel import native
from outflank.rules import Move
from outflank.rules.moves import MOVES

MAX_POSITIONS = 3_000_000  # What fits in a file that `FileFormat` reads.

_FORMAT = FileFormat("book", version=2)
# A key, its value and depth, and its leaf's move and value. The rows are sorted, so that one is
# found without unpacking any other.
_ROW = struct.Struct(">16shBBh")
_NO_LEAF = Move.PASS
_VERSION_1_ROW = struct.Struct(">16sBhB")  # For each move: a key, the move, its value, the depth.
_KEY_SIZE, _DISC = 16, 128


@dataclass(frozen=True)
class PackedBook(NodeBook):
    _rows: bytes = field(repr=False)

    @classmethod
    def of(cls, nodes: Mapping[Key, Node]) -> "PackedBook":
        return cls(b"".join(_pack(key, nodes[key]) for key in sorted(nodes)))

    @classmethod
    def load(cls, path: Path, *, trusted: bool = False) -> "PackedBook":
        """Unless it is `trusted`, every row is checked."""
        version, rows = _FORMAT.read(path)
        try:
            book = cls.of(_version_1_nodes(rows)) if version == 1 else cls(rows)
            if trusted or _is_sound(book._rows):
                return book
        except (struct.error, ValueError):
            pass
        raise _FORMAT.damaged(path)

    def save(self, path: Path) -> None:
        _FORMAT.write(path, self._rows)

    def __len__(self) -> int:
        return len(self._rows) // _ROW.size

    def node(self, key: Key) -> Node | None:
        rows, offsets = self._rows, range(0, len(self._rows), _ROW.size)
        at = _ROW.size * bisect_left(offsets, key, key=lambda at: rows[at : at + _KEY_SIZE])
        if not rows.startswith(key, at):
            return None
        _, value, depth, move, leaf_value = _ROW.unpack_from(rows, at)
        leaf = None if move == _NO_LEAF else Leaf(MOVES[move], leaf_value / _DISC)
        return Node(value / _DISC, depth, leaf)


@cache
def shipped_book() -> PackedBook:
    """It never changes, so all engines share one copy."""
    from outflank.engine.book_path import SHIPPED_BOOK

    return PackedBook.load(SHIPPED_BOOK, trusted=True)


def _pack(key: Key, node: Node) -> bytes:
    move, discs = node.leaf or (_NO_LEAF, 0)
    return _ROW.pack(key, round(node.discs * _DISC), node.depth, move, round(discs * _DISC))


def _is_sound(packed: bytes) -> bool:
    """A checksum shows only that a file is as it was written, by whatever wrote it."""
    rows = list(_ROW.iter_unpack(packed))
    for key, value, _, move, leaf_value in rows:
        mover, opponent = int.from_bytes(key[:8]), int.from_bytes(key[8:])
        if mover & opponent or max(abs(value), abs(leaf_value)) > 64 * _DISC:
            return False
        if move != _NO_LEAF and not native.moves(mover, opponent) >> move & 1:
            return False
    return all(first[0] < second[0] for first, second in pairwise(rows))


def _version_1_nodes(rows: bytes) -> dict[Key, Node]:
    """It stored the links too. Raises `ValueError` for a board or a move that cannot be."""
    moves: dict[Key, list[Node]] = defaultdict(list)
    for key, move, value, depth in _VERSION_1_ROW.iter_unpack(rows):
        moves[key].append(Node(value / _DISC, depth, Leaf(Move(move), value / _DISC)))
    nodes = {}
    for key, options in moves.items():
        position = position_at(key)
        options.sort(reverse=True)
        leaves = (each.leaf for each in options if each.leaf)
        leaf = next((each for each in leaves if step(position, each.move).key not in moves), None)
        nodes[key] = options[0]._replace(leaf=leaf)
    return nodes

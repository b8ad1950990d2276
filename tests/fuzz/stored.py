"""A file of Outflank's own is refused with its name, or else works.

Chance would never mend a checksum, so content without an envelope is put in a sound one.
"""

import json
import random
import sqlite3
import struct
import tempfile
import zlib
from contextlib import closing, suppress
from pathlib import Path

from outflank import Engine, Game, GameTree, InputError, Limit, Position, format_record
from outflank.arena.journal import JOURNAL_FILE, Fixture, Journal
from outflank.arena.results import SideResult
from outflank.engine.book import Leaf, Node, choose, key_of
from outflank.engine.book_file import PackedBook
from outflank.engine.weights import NO_PROBCUT, PROBCUT_ENTRY, SHIPPED_WEIGHTS, Weights
from outflank.rules import Color
from outflank.rules.tree import tree_to_data
from outflank.store import StoreError
from outflank.store.studies import Studies
from outflank.training.shards import Games
from tests.support import WIPE_OUT, random_game

MIDGAME, ENDGAME = random_game(1, 40).position, random_game(1, 17).position
# A version, how it states its shape, and the bytes of its network.
WEIGHTS_LAYOUTS = [
    (2, struct.pack("<HH", 128, 8), len(Weights.load(SHIPPED_WEIGHTS).network)),
    (1, b"", 122_172 * 64 + 65 * 16 * 66 * 2),
]
HEADS_BYTES = 1 << 18  # At least. They come last in a network.


def _enveloped(kind, content, version=1):
    magic = f"outflank {kind}".encode().ljust(16)
    return magic + struct.pack("<II", version, zlib.crc32(content)) + content


def _saved(save):
    with tempfile.TemporaryDirectory() as folder:
        save(Path(folder, "file"))
        return Path(folder, "file").read_bytes()


def _small_book():
    positions = [Game(moves).position.canonical() for moves in ("", "f5", "f5d6")]
    nodes = {key_of(each): Node(0.5, 3, Leaf(each.legal_moves[0], 0.5)) for each in positions}
    return _saved(PackedBook.of(nodes).save)


def _small_journal():
    lines = [
        {"version": 1},
        Fixture(0, 0, 1)._asdict() | {"moves": WIPE_OUT, "seconds": [0.5] * 9},
        Fixture(0, 1, 0)._asdict()
        | {"moves": "f5", "seconds": [None], "winner": "black"}
        | {"termination": "forfeit", "detail": "it hung"},
    ]
    return "".join(f"{json.dumps(line)}\n" for line in lines).encode()


def _small_tree():
    tree = GameTree("f5d6")
    tree.add_line("f5f6").comment = "Diagonal"
    tree.mark("a1")
    tree["f5d6"].delete()
    tree.undo()
    return json.dumps(tree_to_data(tree)).encode()


STUDIES = [_small_tree()]
_PROBCUT_ROW = b"".join(PROBCUT_ENTRY.pack(depth // 3, depth * 40) for depth in range(65))
WEIGHTS = [_PROBCUT_ROW, _PROBCUT_ROW * 65 + b"\1"]
BOOKS = [_small_book(), _small_book()[24:], struct.pack(">QQBhB", *Position().bitboards, 19, 64, 3)]
SHARDS = [_saved(Games.of([[(Position().bitboards, 1.5), (MIDGAME.bitboards, -2)]] * 2).save)]
JOURNALS = [_small_journal()]


def load_weights(data, folder):
    """The data is repeated to fill ProbCut's table, and again to fill the network's heads."""
    if not data.startswith(b"outflank"):
        table, heads = (_repeated(data, size) for size in (len(NO_PROBCUT), HEADS_BYTES))
        version, shape, size = WEIGHTS_LAYOUTS[len(data) % 2]
        data = _enveloped("weights", shape + table + heads.rjust(size, b"\1"), version)
    if engine := _load(lambda path: Engine(evaluation=path, hash_mb=1), data, folder / "weights"):
        for position in MIDGAME, ENDGAME:
            found = engine.solve(position, Limit(nodes=20_000))
            assert found.move in position.legal_moves
            assert abs(found.score.discs) <= 64
    return bool(engine)


def load_book(data, folder):
    version = 2 if len(data) % 20 else 1  # A row of version 1 has 20 bytes.
    content = data if data.startswith(b"outflank") else _enveloped("book", data, version)
    if book := _load(PackedBook.load, content, folder / "book"):
        game = Game()
        while line := choose(book, game.position, game, random.Random(0)):
            assert all(abs(each.score.discs) <= 64 for each in book.lines(game.position))
            Game([*game.moves, *line.pv])
            game.play(line.move)
    return bool(book)


def load_shard(data, folder):
    if games := _load(Games.load, data, folder / "shard.npz"):
        parts = [games.part(held_out=side) for side in (False, True)]
        assert sum(len(part.boards) for part in parts) == len(games.labels)
    return bool(games)


def load_journal(data, folder):
    with suppress(FileNotFoundError):
        (folder / "games.ggf").unlink()
    if journal := _load(lambda _: Journal(folder, "AB", {}), data, folder / JOURNAL_FILE):
        assert all(
            abs(SideResult.of(game, Color.BLACK).margin) <= 64 for game in journal.games.values()
        )
    return bool(journal)


def load_study(data, folder):
    with Studies(folder / "studies.sqlite") as studies:
        id = studies.add(Game("f5")).id
        with closing(sqlite3.connect(studies.path)) as database, database:
            database.execute("UPDATE studies SET tree = ?", (data.decode(errors="replace"),))
        try:
            with studies.edit(id) as study:
                while study.tree.can_undo:
                    study.tree.undo()
            return bool(format_record(study.record, "pgn"))
        except StoreError:
            return False
        finally:
            studies.delete(id)


def _repeated(data, size):
    return (data * (size // len(data) + 1))[:size] if data else bytes(size)


def _load(load, content, path):
    path.write_bytes(content)
    try:
        return load(path)
    except InputError as error:
        assert str(path.parent) in str(error)  # noqa: PT017
        return None

// Loops over NumPy arrays that have a row for each game; _portable.pyi documents each call.
// Python's lock is released, so each input is read once and checked after it has been read.
#include <nanobind/ndarray.h>

#include "batch.hpp"
#include "bindings.hpp"

namespace outflank {
namespace {

template <class Item, nb::ssize_t... Row>
using Rows = nb::ndarray<Item, nb::shape<-1, Row...>, nb::c_contig, nb::device::cpu>;
using Boards = Rows<const Bitboard, 2>;

// The number of rows, which every array must share.
std::size_t rows(const auto& first, const auto&... others) {
    const auto fits = [&](const auto& array) {
        const auto address = reinterpret_cast<std::uintptr_t>(array.data());
        return array.shape(0) == first.shape(0) && address % array.itemsize() == 0;
    };
    if (!(fits(first) && ... && fits(others)))
        throw nb::value_error("the arrays must be aligned and of one length");
    return first.shape(0);
}

Board board_at(const Boards& boards, std::size_t row) {
    return checked_board(boards.data()[2 * row], boards.data()[2 * row + 1]);
}

void store(Board board, Bitboard* pairs, std::size_t index) {
    pairs[2 * index] = board.mover;
    pairs[2 * index + 1] = board.opponent;
}

void random_games(std::uint64_t seed, std::uint64_t first,
                  const Rows<std::int8_t, GAME_LENGTH>& games) {
    for (std::size_t i = 0, n = rows(games); i < n; ++i)
        random_game({seed, first + i}, std::span<std::int8_t, GAME_LENGTH>(
                                           games.data() + GAME_LENGTH * i, GAME_LENGTH));
}

void random_moves(std::uint64_t seed, const Boards& boards, const Rows<std::int64_t>& chosen) {
    for (std::size_t i = 0, n = rows(boards, chosen); i < n; ++i) {
        const Bitboard moves = board_at(boards, i).moves();
        chosen.data()[i] = moves ? Random(seed, i).square(moves) : PASS;
    }
}

void planes(const Boards& boards, const Rows<std::int8_t, 2, 8, 8>& discs) {
    for (std::size_t i = 0, n = rows(boards, discs); i < n; ++i) {
        const Board board = board_at(boards, i);
        unpack(board.mover, discs.data() + 128 * i);
        unpack(board.opponent, discs.data() + 128 * i + 64);
    }
}

void masks(const Boards& boards, const Rows<bool, PASS + 1>& legal) {
    for (std::size_t i = 0, n = rows(boards, legal); i < n; ++i) {
        const Board board = board_at(boards, i);
        bool* const mask = legal.data() + (PASS + 1) * i;
        unpack(board.moves(), mask);
        mask[PASS] = board.must_pass();
    }
}

std::size_t step(const Boards& boards, const Rows<const std::int64_t>& moves,
                 const Rows<Bitboard, 2>& next, const Rows<bool>& done,
                 const Rows<std::int8_t>& margins) {
    const std::size_t n = rows(boards, moves, next, done, margins);
    for (std::size_t i = 0; i < n; ++i) {
        Board board = board_at(boards, i);
        if (!try_move(board, moves.data()[i])) return i;
        const bool over = !board.moves() && !board.passed().moves();
        done.data()[i] = over;
        margins.data()[i] = static_cast<std::int8_t>(over ? -board.final_margin() : 0);
        store(over ? START : board, next.data(), i);
    }
    return n;
}

std::size_t replay_games(const Rows<const std::int8_t, GAME_LENGTH>& games,
                         const Rows<Bitboard, GAME_LENGTH, 2>& boards,
                         const Rows<std::int8_t, GAME_LENGTH>& turns) {
    const std::size_t n = rows(games, boards, turns);
    for (std::size_t i = 0; i < n; ++i) {
        Board board = START;
        std::int8_t turn = 0;
        bool ended = false;
        for (std::size_t at = GAME_LENGTH * i; at < GAME_LENGTH * (i + 1); ++at, turn ^= 1) {
            const int square = games.data()[at];
            ended |= square == PADDING;
            turn ^= try_move(board, PASS);
            store(ended ? Board{} : board, boards.data(), at);
            turns.data()[at] = ended ? PADDING : turn;
            if (ended ? square != PADDING : !try_move(board, square)) return at;
        }
    }
    return GAME_LENGTH * n;
}

}  // namespace

void bind_batch(nb::module_& m) {
    const nb::call_guard<nb::gil_scoped_release> unlocked;
    const auto any = nb::arg();
    const auto out = nb::arg().noconvert();  // A converted copy would swallow what is written.
    m.def("random_games", &random_games, any, any, out, unlocked);
    m.def("random_moves", &random_moves, any, any, out, unlocked);
    m.def("planes", &planes, any, out, unlocked);
    m.def("masks", &masks, any, out, unlocked);
    m.def("step", &step, any, any, out, out, out, unlocked);
    m.def("replay_games", &replay_games, any, out, out, unlocked);
}

}  // namespace outflank

// The network's inputs: which rows of its embedding table a position selects.
//
// A shape is a few squares near a1, and it is read four times, a quarter turn apart. Each reading
// is a number with a digit for each square, and selects one row from that shape's own range.
// Changing anything here changes the meaning of every weights file, and so needs a new version.
#pragma once

#include <string_view>
#include <utility>

#include "board.hpp"

namespace outflank {

constexpr int TURNS = 4;

// Read in base 3: empty, the mover's, the opponent's.
constexpr std::array<std::string_view, 8> DISC_SHAPES = {
    "b2g2a1h1b1g1c1f1d1e1",  // An edge with its X-squares.
    "a1b1a2b2c1a3c2b3c3",    // A corner.
    "c1d1e1f1c2d2e2f2",      // The middle of an edge.
    "a2h2b2g2c2f2d2e2",      // The inner rows.
    "a3h3b3g3c3f3d3e3",      //
    "a4h4b4g4c4f4d4e4",      //
    "a1h8b2g7c3f6d4e5",      // The long diagonals.
    "b1h7c2g6d3f5e4",        //
};
// Read in base 2, once for each side's legal moves. Where the moves are takes a great deal of data
// to learn from the discs alone.
constexpr std::string_view MOVE_SHAPE = "a1b1a2b2c1a3c2b3d1a4d2b4";

// Each turn also selects a row by one count: either side's moves, or its potential moves.
constexpr int ROWS_PER_TURN = DISC_SHAPES.size() + 3;
using Rows = std::array<std::array<std::uint32_t, TURNS>, ROWS_PER_TURN>;

// Where each range of rows starts. The last entry is where the counts' rows do.
inline constexpr auto FIRST_ROW = [] {
    std::array<std::uint32_t, ROWS_PER_TURN> first{};
    for (std::size_t i = 0; i + 1 < first.size(); ++i) {
        const bool discs = i < DISC_SHAPES.size();
        std::uint32_t readings = 1;
        for (std::size_t n = (discs ? DISC_SHAPES[i] : MOVE_SHAPE).size() / 2; n; --n)
            readings *= discs ? 3 : 2;
        first[i + 1] = first[i] + readings;
    }
    return first;
}();
constexpr std::uint32_t ROW_COUNT = FIRST_ROW.back() + 64 * TURNS;

// Reads some shapes in all four turns at once. A reading is a sum over squares, so it is also a
// sum of eight table entries, one for each row of the board.
template <std::size_t Shapes>
class ShapeReader {
public:
    using Readings = std::array<std::uint16_t, Shapes * TURNS>;

    ShapeReader(const std::array<std::string_view, Shapes>& shapes, int base) {
        for (std::size_t lane = 0; lane < Shapes * TURNS; ++lane) {
            const std::string_view shape = shapes[lane / TURNS];
            for (std::size_t i = 0, digit = 1; i < shape.size(); i += 2, digit *= base) {
                int x = shape[i] - 'a', y = shape[i + 1] - '1';
                for (std::size_t turn = 0; turn < lane % TURNS; ++turn) y = std::exchange(x, 7 - y);
                for (int byte = 0; byte < 256; ++byte)
                    if (byte >> x & 1) by_row_[y][byte][lane] += static_cast<std::uint16_t>(digit);
            }
        }
    }

    Readings operator()(Bitboard squares) const {
        Readings sum{};
        for (int y = 0; y < 8; ++y) {
            const Readings& part = by_row_[y][squares >> 8 * y & 255];
#pragma GCC unroll 1  // Unrolled, it is no longer vectorised.
            for (std::size_t lane = 0; lane < sum.size(); ++lane) sum[lane] += part[lane];
        }
        return sum;
    }

private:
    alignas(64) std::array<std::array<Readings, 256>, 8> by_row_{};
};

class Patterns {
public:
    Rows operator()(Board board) const {
        const Bitboard moves[] = {board.moves(), board.passed().moves()}, empty = board.empty();
        const auto own = discs_(board.mover), other = discs_(board.opponent);
        const auto own_moves = moves_(moves[0]), other_moves = moves_(moves[1]);
        const Bitboard counted[TURNS] = {moves[0], moves[1], dilate(board.opponent) & empty,
                                         dilate(board.mover) & empty};
        constexpr int shapes = DISC_SHAPES.size();
        Rows rows;
        for (int shape = 0; shape < shapes; ++shape)
            for (int turn = 0, lane = shape * TURNS; turn < TURNS; ++turn, ++lane)
                rows[shape][turn] = FIRST_ROW[shape] + own[lane] + 2 * other[lane];
        for (int turn = 0; turn < TURNS; ++turn) {
            rows[shapes][turn] = FIRST_ROW[shapes] + own_moves[turn];
            rows[shapes + 1][turn] = FIRST_ROW[shapes + 1] + other_moves[turn];
            rows[shapes + 2][turn] = FIRST_ROW[shapes + 2] + 64 * turn + count(counted[turn]);
        }
        return rows;
    }

private:
    ShapeReader<DISC_SHAPES.size()> discs_{DISC_SHAPES, 3};
    ShapeReader<1> moves_{{MOVE_SHAPE}, 2};
};

}  // namespace outflank

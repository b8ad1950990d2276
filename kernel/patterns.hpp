// The network's inputs: which rows of its embedding table a position selects.
//
// A shape is a few squares near a1, and it is read four times, a quarter turn apart. Each reading
// is a number with a digit for each square, and selects one row from that shape's own range.
// Changing a set of shapes changes the meaning of weights files, and so needs a new version.
#pragma once

#include <string_view>
#include <utility>

#include "board.hpp"

namespace outflank {

constexpr int TURNS = 4;
constexpr int DISC_SHAPES = 8, MOVE_SHAPES = 2;
// Each turn also selects a row by one count: either side's moves, or its potential moves.
constexpr int ROWS_PER_TURN = DISC_SHAPES + MOVE_SHAPES + 1;

// What a square adds to its digit by being empty, a move of the mover, and a move of the opponent.
struct MoveDigit {
    std::uint16_t empty, own, other;
};

struct ShapeSet {
    // Read in base 3: empty, the mover's, the opponent's.
    std::array<std::string_view, DISC_SHAPES> discs;
    // Where the moves are takes a great deal of data to learn from the discs alone.
    std::array<std::string_view, MOVE_SHAPES> moves;
    std::array<MoveDigit, MOVE_SHAPES> move_digits;
    unsigned move_base;

    // Where a shape's range of rows starts. The counts' rows follow the last shape's.
    constexpr std::uint32_t first_row(int shape) const {
        if (shape-- == 0) return 0;
        const bool of_discs = shape < DISC_SHAPES;
        std::uint32_t readings = 1;
        for (auto n = (of_discs ? discs[shape] : moves[shape - DISC_SHAPES]).size() / 2; n; --n)
            readings *= of_discs ? 3 : move_base;
        return first_row(shape) + readings;
    }
    constexpr std::uint32_t row_count() const { return first_row(ROWS_PER_TURN - 1) + 64 * TURNS; }
};

// Compact blocks of squares tell more than the inner rows do.
inline constexpr ShapeSet SHAPES = {
    {
        "b2g2a1h1b1g1c1f1d1e1",  // An edge with its X-squares.
        "a1b1a2b2c1a3c2b3c3",    // A corner.
        "c1d1e1f1c2d2e2f2",      // The middle of an edge.
        "a1h8b2g7c3f6d4e5",      // The long diagonals.
        "b1h7c2g6d3f5e4",        //
        "b1c1d1b2c2d2c3d3",      // Beside a corner, on either hand.
        "a2a3a4b2b3b4c3c4",      //
        "c2b3c3d3c4d4d2b4",      // A quarter of the inside.
    },
    {"a1b1a2b2c1a3", "c1d1e1f1d2e2"},
    {{{1, 1, 2}, {1, 1, 2}}},
    5,
};

inline constexpr ShapeSet VERSION_1_SHAPES = {
    {"b2g2a1h1b1g1c1f1d1e1", "a1b1a2b2c1a3c2b3c3", "c1d1e1f1c2d2e2f2", "a2h2b2g2c2f2d2e2",
     "a3h3b3g3c3f3d3e3", "a4h4b4g4c4f4d4e4", "a1h8b2g7c3f6d4e5", "b1h7c2g6d3f5e4"},
    {"a1b1a2b2c1a3c2b3d1a4d2b4", "a1b1a2b2c1a3c2b3d1a4d2b4"},
    {{{0, 1, 0}, {0, 0, 1}}},
    2,
};

// As [shape][turn].
template <int Shapes>
using Readings = std::array<std::uint16_t, Shapes * TURNS>;

struct Rows {
    alignas(32) std::array<std::uint32_t, ROWS_PER_TURN * TURNS> indexes;

    std::size_t operator()(int shape, int turn) const { return indexes[TURNS * shape + turn]; }
};

// A reading is a sum over squares, so it is also a sum of eight table entries, one for each row
// of the board.
template <int Shapes>
class ShapeReader {
public:
    ShapeReader(const std::array<std::string_view, Shapes>& shapes, unsigned base) {
        for (int shape = 0; shape < Shapes; ++shape) {
            unsigned digit = 1;
            for (std::size_t i = 0; i < shapes[shape].size(); i += 2, digit *= base) {
                int x = shapes[shape][i] - 'a', y = shapes[shape][i + 1] - '1';
                for (int turn = 0; turn < TURNS; ++turn, y = std::exchange(x, 7 - y))
                    for (int byte = 0; byte < 256; ++byte)
                        if (byte >> x & 1) by_row_[y][byte][TURNS * shape + turn] += digit;
            }
        }
    }

    std::uint16_t operator()(Bitboard squares, int index) const {
        std::uint16_t sum = 0;
#pragma GCC unroll 8  // As a loop, it is vectorised to no good.
        for (int y = 0; y < 8; ++y) sum += by_row_[y][squares >> 8 * y & 255][index];
        return sum;
    }

private:
    alignas(64) std::array<std::array<Readings<Shapes>, 256>, 8> by_row_{};
};

class Patterns {
public:
    explicit Patterns(const ShapeSet& shapes)
        : discs_(shapes.discs, 3), moves_(shapes.moves, shapes.move_base) {
        for (int i = 0; i < ROWS_PER_TURN * TURNS; ++i)
            first_rows_.indexes[i] = shapes.first_row(i / TURNS);
        for (int i = 0; i < MOVE_SHAPES * TURNS; ++i) {
            const MoveDigit digit = shapes.move_digits[i / TURNS];
            if_empty_[i] = digit.empty, if_own_[i] = digit.own, if_other_[i] = digit.other;
        }
    }

    // `own` are the mover's legal moves.
    Rows operator()(Board board, Bitboard own) const {
        constexpr int of_discs = DISC_SHAPES * TURNS, of_moves = MOVE_SHAPES * TURNS;
        const auto& first = first_rows_.indexes;
        Rows rows;
#pragma GCC unroll 1  // Unrolled, these are no longer vectorised.
        for (int i = 0; i < of_discs; ++i) {
            const std::uint16_t reading = discs_(board.mover, i) + 2 * discs_(board.opponent, i);
            rows.indexes[i] = first[i] + reading;
        }
        const Bitboard other = board.passed().moves(), empty = board.empty();
#pragma GCC unroll 1
        for (int i = 0; i < of_moves; ++i) {
            const std::uint16_t reading = if_empty_[i] * moves_(empty, i) +
                                          if_own_[i] * moves_(own, i) +
                                          if_other_[i] * moves_(other, i);
            rows.indexes[of_discs + i] = first[of_discs + i] + reading;
        }
        const Bitboard counted[TURNS] = {own, other, dilate(board.opponent) & empty,
                                         dilate(board.mover) & empty};
        for (int turn = 0; turn < TURNS; ++turn)
            rows.indexes[of_discs + of_moves + turn] =
                first.back() + 64 * turn + count(counted[turn]);
        return rows;
    }

private:
    ShapeReader<DISC_SHAPES> discs_;
    ShapeReader<MOVE_SHAPES> moves_;
    Readings<MOVE_SHAPES> if_empty_, if_own_, if_other_;
    Rows first_rows_;
};

}  // namespace outflank

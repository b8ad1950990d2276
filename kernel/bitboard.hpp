// Sets of squares as 64-bit words: a1 is bit 0, h1 is bit 7 and h8 is bit 63.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace outflank {

using Bitboard = std::uint64_t;
using Square = int;

constexpr Square PASS = 64;
constexpr Square NO_MOVE = 65;

constexpr Bitboard COLUMN_A = 0x0101010101010101;
constexpr Bitboard COLUMN_H = 0x8080808080808080;
constexpr Bitboard INNER_COLUMNS = ~(COLUMN_A | COLUMN_H);
constexpr Bitboard CORNERS = 0x8100000000000081;
constexpr Bitboard BORDER = 0xff818181818181ff;

constexpr Bitboard bit(Square square) { return Bitboard{1} << square; }

constexpr int count(Bitboard squares) {
#if defined(__x86_64__) && !defined(__POPCNT__)
    // Without the instruction, std::popcount is a library call that costs twice as much.
    squares -= (squares >> 1) & 0x5555555555555555;
    squares = (squares & 0x3333333333333333) + ((squares >> 2) & 0x3333333333333333);
    return static_cast<int>((((squares + (squares >> 4)) & 0x0f0f0f0f0f0f0f0f) * COLUMN_A) >> 56);
#else
    return std::popcount(squares);
#endif
}

constexpr Square first_square(Bitboard squares) { return std::countr_zero(squares); }

// Removes the lowest square from a set that is not empty, and returns it.
constexpr Square pop_square(Bitboard& squares) {
    const Square square = first_square(squares);
    squares &= squares - 1;
    return square;
}

// The squares and all their neighbours.
constexpr Bitboard dilate(Bitboard squares) {
    squares |= ((squares << 1) & ~COLUMN_A) | ((squares >> 1) & ~COLUMN_H);
    return squares | squares << 8 | squares >> 8;
}

// The squares that touch none of the others: the surest kind of odd region.
constexpr Bitboard isolated(Bitboard squares) {
    const Bitboard beside = (squares << 1 & ~COLUMN_A) | (squares >> 1 & ~COLUMN_H);
    return squares & ~(beside | (beside | squares) << 8 | (beside | squares) >> 8);
}

// One column's squares as a byte, row 1 in bit 0.
constexpr unsigned column_byte(Bitboard squares, int column) {
    return static_cast<unsigned>((((squares >> column) & COLUMN_A) * 0x0102040810204080) >> 56);
}

// The four lines through a square (row, column, diagonal, anti-diagonal), as the distance in bits
// between neighbours on each.
constexpr std::array<int, 4> LINE_STEPS = {1, 8, 9, 7};

// The lines through a square, split at it into the halves of higher and of lower bits.
struct alignas(64) Rays {
    std::array<Bitboard, 4> higher, lower;
};

inline constexpr auto RAYS = [] {
    constexpr int directions[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    const auto ray = [](Square from, int dx, int dy) {
        Bitboard squares = 0;
        for (int x = from % 8 + dx, y = from / 8 + dy; 0 <= x && x < 8 && 0 <= y && y < 8;
             x += dx, y += dy)
            squares |= bit(8 * y + x);
        return squares;
    };
    std::array<Rays, 64> rays{};
    for (Square square = 0; square < 64; ++square) {
        for (int line = 0; line < 4; ++line) {
            const auto [dx, dy] = directions[line];
            rays[square].higher[line] = ray(square, dx, dy);
            rays[square].lower[line] = ray(square, -dx, -dy);
        }
    }
    return rays;
}();

// The two diagonals through each square, without it.
inline constexpr auto DIAGONALS = [] {
    std::array<std::array<Bitboard, 2>, 64> lines{};
    for (Square square = 0; square < 64; ++square)
        for (int i = 0; i < 2; ++i)
            lines[square][i] = RAYS[square].higher[2 + i] | RAYS[square].lower[2 + i];
    return lines;
}();

// One diagonal's squares as a byte, column a in bit 0.
constexpr unsigned diagonal_byte(Bitboard squares, Bitboard diagonal) {
    return static_cast<unsigned>((squares & diagonal) * COLUMN_A >> 56);
}

}  // namespace outflank

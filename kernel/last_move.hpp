// The last empty square, where only the number of flips matters.
#pragma once

#include "board.hpp"

namespace outflank {

// Twice the flips along one full line, as [the move's place on it][the mover's discs on it].
inline constexpr auto LINE_GAIN = [] {
    std::array<std::array<std::uint8_t, 256>, 8> gain{};
    for (int place = 0; place < 8; ++place) {
        for (unsigned own = 0; own < 256; ++own) {
            const unsigned above = own >> (place + 1), below = own & ((1u << place) - 1);
            const int flipped = (above ? std::countr_zero(above) : 0) +
                                (below ? place - static_cast<int>(std::bit_width(below)) : 0);
            gain[place][own] = static_cast<std::uint8_t>(2 * flipped);
        }
    }
    return gain;
}();

// What the flips add to the margin, when every other square that is not `own` is the opponent's.
inline int last_gain(Bitboard own, unsigned square) {
    const auto& by_column = LINE_GAIN[square % 8];
    return by_column[own >> (square & 56) & 255] +
           by_column[diagonal_byte(own, DIAGONALS[square][0])] +
           by_column[diagonal_byte(own, DIAGONALS[square][1])] +
           LINE_GAIN[square / 8][column_byte(own, square % 8)];
}

// The mover's final margin in discs, or an upper bound on it that is at most `alpha`.
inline int solve_last_move(Bitboard mover, Square square, int alpha) {
    const int with_square = 2 * count(mover) - 62;
    if (const int gain = last_gain(mover, square)) return with_square + gain;
    const int if_nobody_moves = with_square > 0 ? with_square : with_square - 2;
    if (if_nobody_moves <= alpha) return if_nobody_moves;
    const int loss = last_gain(~mover, square);
    return loss ? with_square - 2 - loss : if_nobody_moves;
}

}  // namespace outflank

// Legal moves and flips in plain C++, a line at a time. The twin of moves_avx2.hpp.
#pragma once

#include "bitboard.hpp"

namespace outflank {

// The squares just past each run of `runs` that starts beside a disc of the mover's.
template <int Step>
inline Bitboard run_ends(Bitboard mover, Bitboard runs) {
    Bitboard up = runs & (mover << Step), down = runs & (mover >> Step);
    up |= runs & (up << Step);
    down |= runs & (down >> Step);
    const Bitboard pairs_up = runs & (runs << Step), pairs_down = pairs_up >> Step;
    for (int i = 0; i < 2; ++i) {  // A run has at most six discs.
        up |= pairs_up & (up << 2 * Step);
        down |= pairs_down & (down >> 2 * Step);
    }
    return up << Step | down >> Step;
}

inline Bitboard legal_moves(Bitboard mover, Bitboard opponent) {
    const Bitboard inner = opponent & INNER_COLUMNS;  // Keeps runs from wrapping round the board.
    return (run_ends<1>(mover, inner) | run_ends<8>(mover, opponent) | run_ends<9>(mover, inner) |
            run_ends<7>(mover, inner)) &
           ~(mover | opponent);
}

// The discs that a move on an empty square would flip: none if it is illegal.
inline Bitboard flips(Bitboard mover, Bitboard opponent, Square square) {
    Bitboard flipped = 0;
    for (int line = 0; line < 4; ++line) {
        // On each ray, the nearest square that is not the opponent's must be the mover's.
        const Bitboard higher = RAYS[square].higher[line], lower = RAYS[square].lower[line];
        const Bitboard stops = higher & ~opponent;
        const Bitboard above = stops & (0 - stops) & mover;
        flipped |= higher & (above - (above != 0));
        const Bitboard nearest = bit(63 - std::countl_zero((lower & ~opponent) | 1));
        flipped |= lower & (0 - 2 * (nearest & lower & mover));
    }
    return flipped;
}

}  // namespace outflank

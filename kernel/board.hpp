// A position from the point of view of the side to move. The kernel knows no colours.
#pragma once

#include "bitboard.hpp"
#ifdef __AVX2__
#include "moves_avx2.hpp"
#else
#include "moves_portable.hpp"
#endif

namespace outflank {

struct Board {
    Bitboard mover, opponent;

    bool operator==(const Board&) const = default;

    Bitboard empty() const { return ~(mover | opponent); }
    int empties() const { return count(empty()); }
    Bitboard moves() const { return legal_moves(mover, opponent); }
    Bitboard flipped_by(Square square) const { return flips(mover, opponent, square); }
    bool must_pass() const { return !moves() && passed().moves(); }

    // The high bits are the well-mixed ones.
    std::uint64_t hash() const {
        const std::uint64_t mixed = mover * 0x9e3779b97f4a7c15 + std::rotl(opponent, 29);
        return (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93;
    }

    Board passed() const { return {opponent, mover}; }
    Board after(Square square, Bitboard flipped) const {
        return {opponent ^ flipped, mover ^ flipped ^ bit(square)};
    }
    Board after(Square square) const { return after(square, flipped_by(square)); }

    // The mover's tournament margin in discs if the game ends here: empties go to the winner.
    int final_margin() const {
        const int own = count(mover), other = count(opponent);
        return own > other ? 64 - 2 * other : own < other ? 2 * own - 64 : 0;
    }
};

}  // namespace outflank

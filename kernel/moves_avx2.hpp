// Legal moves and flips with one line in each AVX2 lane. The twin of moves_portable.hpp.
#pragma once

#include <immintrin.h>

#include "bitboard.hpp"

namespace outflank {

// Four bitboards, in the order of LINE_STEPS.
struct Lines {
    __m256i lanes;

    static Lines all(Bitboard squares) {
        return {_mm256_set1_epi64x(static_cast<long long>(squares))};
    }
    static Lines load(const std::array<Bitboard, 4>& aligned) {
        return {_mm256_load_si256(reinterpret_cast<const __m256i*>(aligned.data()))};
    }
    static __m256i steps(int n) { return _mm256_setr_epi64x(n, 8 * n, 9 * n, 7 * n); }

    Lines operator&(Lines other) const { return {_mm256_and_si256(lanes, other.lanes)}; }
    Lines operator|(Lines other) const { return {_mm256_or_si256(lanes, other.lanes)}; }
    Lines operator^(Lines other) const { return {_mm256_xor_si256(lanes, other.lanes)}; }
    Lines operator+(Lines other) const { return {_mm256_add_epi64(lanes, other.lanes)}; }
    Lines without(Lines other) const { return {_mm256_andnot_si256(other.lanes, lanes)}; }
    Lines up(int squares) const { return {_mm256_sllv_epi64(lanes, steps(squares))}; }
    Lines down(int squares) const { return {_mm256_srlv_epi64(lanes, steps(squares))}; }
    // All ones in the lanes that are empty, and zero in the others.
    Lines if_empty() const { return {_mm256_cmpeq_epi64(lanes, _mm256_setzero_si256())}; }

    Bitboard merged() const {
        const __m128i half =
            _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
        return static_cast<Bitboard>(
            _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))));
    }
};

inline Bitboard legal_moves(Bitboard mover, Bitboard opponent) {
    // Masking the outer columns keeps runs from wrapping round the board.
    alignas(32) static constexpr std::array<Bitboard, 4> unwrapped = {INNER_COLUMNS, ~Bitboard{0},
                                                                      INNER_COLUMNS, INNER_COLUMNS};
    const Lines own = Lines::all(mover), runs = Lines::all(opponent) & Lines::load(unwrapped);
    Lines up = runs & own.up(1), down = runs & own.down(1);
    up = up | (runs & up.up(1));
    down = down | (runs & down.down(1));
    const Lines pairs_up = runs & runs.up(1), pairs_down = pairs_up.down(1);
    for (int i = 0; i < 2; ++i) {  // A run has at most six discs.
        up = up | (pairs_up & up.up(2));
        down = down | (pairs_down & down.down(2));
    }
    return (up.up(1) | down.down(1)).merged() & ~(mover | opponent);
}

// The discs that a move on an empty square would flip: none if it is illegal.
inline Bitboard flips(Bitboard mover, Bitboard opponent, Square square) {
    const Lines own = Lines::all(mover), other = Lines::all(opponent);

    // Towards higher bits, a borrow runs up to the nearest square that is not the opponent's.
    const Lines higher = Lines::load(RAYS[square].higher);
    const Lines stops = higher.without(other);
    const Lines reach = (stops ^ (stops + Lines::all(~Bitboard{0}))) & higher;
    const Lines above = (reach & other).without((reach & own).if_empty());

    // Towards lower bits there is no such trick: everything beyond that square is shaded out.
    const Lines lower = Lines::load(RAYS[square].lower);
    Lines shade = lower.without(other);
    shade = shade | shade.down(1);
    shade = shade | shade.down(2);
    const Lines run = lower.without(shade).without(shade.down(4));
    const Lines below = run.without((run.down(1) & (lower & own)).if_empty());

    return (above | below).merged();
}

}  // namespace outflank

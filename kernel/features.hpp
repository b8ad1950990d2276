// The strategic ideas as sets of squares. Overlays and the hand-written evaluation both use these.
#pragma once

#include "board.hpp"
#include "stability.hpp"

namespace outflank {

// In the order of the fields of `outflank.strategy.Facts`.
constexpr int IDEA_COUNT = 9;
using Features = std::array<Bitboard, IDEA_COUNT>;

constexpr Bitboard X_SQUARES = 0x0042000000004200;
constexpr Bitboard C_SQUARES = 0x4281000000008142;

// The X- and C-squares whose corner is empty.
constexpr Bitboard risky_squares(Bitboard empty) { return dilate(empty & CORNERS) & ~CORNERS; }

// The connected group of `squares` that holds the lowest of them.
constexpr Bitboard first_region(Bitboard squares) {
    Bitboard region = squares & (0 - squares);
    for (Bitboard known = 0; region != known; region = dilate(region) & squares) known = region;
    return region;
}

constexpr Bitboard in_odd_regions(Bitboard empty) {
    Bitboard odd = 0;
    while (empty) {
        const Bitboard region = first_region(empty);
        if (count(region) % 2) odd |= region;
        empty ^= region;
    }
    return odd;
}

// The mover's features, and then the opponent's.
inline std::array<Features, 2> features(Board board) {
    const Bitboard empty = board.empty(), risky = risky_squares(empty);
    const Bitboard exposed = dilate(empty), odd = in_odd_regions(empty);
    const auto of = [&](Bitboard own, Bitboard other) -> Features {
        const Bitboard moves = legal_moves(own, other);
        return {
            own & CORNERS,
            own & X_SQUARES & risky,
            own & C_SQUARES & risky,
            own & BORDER & ~CORNERS,
            moves,
            own,
            stable_discs(own, other),
            own & exposed,  // The frontier.
            moves & odd,    // Parity.
        };
    };
    return {of(board.mover, board.opponent), of(board.opponent, board.mover)};
}

}  // namespace outflank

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

// Flips are looked up a line at a time, with each line packed into a byte.
struct LineFlips {
    // As [the move's place][the opponent's discs]: the squares where the mover needs a disc.
    std::array<std::array<std::uint8_t, 256>, 8> brackets;
    // As [the move's place][the brackets that the mover has]: what flips, in every row.
    std::array<std::array<Bitboard, 256>, 8> in_rows;
    // The same, with a row for each place.
    std::array<std::array<Bitboard, 256>, 8> in_column;
};

inline const auto LINE_FLIPS = [] {
    LineFlips table{};
    for (int place = 0; place < 8; ++place) {
        for (int discs = 0; discs < 256; ++discs) {
            for (const int step : {-1, 1}) {
                const auto on_line = [](int at) { return 0 <= at && at < 8; };
                int end = place + step;
                while (on_line(end) && discs >> end & 1) end += step;
                if (on_line(end)) table.brackets[place][discs] |= 1 << end;

                end = place + step;
                while (on_line(end) && !(discs >> end & 1)) end += step;
                for (int at = place + step; on_line(end) && at != end; at += step) {
                    table.in_rows[place][discs] |= COLUMN_A << at;
                    table.in_column[place][discs] |= bit(8 * at);
                }
            }
        }
    }
    return table;
}();

// The discs that a move on an empty square would flip: none if it is illegal.
inline Bitboard flips(Bitboard mover, Bitboard opponent, Square square) {
    const unsigned x = square & 7, row_start = square & 56, y = row_start / 8;
    const auto& brackets = LINE_FLIPS.brackets;
    const auto& in_rows = LINE_FLIPS.in_rows[x];
    const auto on_diagonal = [&](Bitboard line) {
        return line &
               in_rows[brackets[x][diagonal_byte(opponent, line)] & diagonal_byte(mover, line)];
    };
    return (in_rows[brackets[x][opponent >> row_start & 255] & mover >> row_start] & 255)
               << row_start |
           LINE_FLIPS.in_column[y][brackets[y][column_byte(opponent, x)] & column_byte(mover, x)]
               << x |
           on_diagonal(DIAGONALS[square][0]) | on_diagonal(DIAGONALS[square][1]);
}

}  // namespace outflank

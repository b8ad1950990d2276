#include "endgame.hpp"

#include "last_move.hpp"
#include "move_list.hpp"

namespace outflank {
namespace {

constexpr int NO_SCORE = -65;

// A cheap stand-in for the connected regions of empty squares.
constexpr auto QUADRANT = [] {
    std::array<Bitboard, 64> quadrants{};
    for (Square square = 0; square < 64; ++square)
        quadrants[square] = Bitboard{0x0f0f0f0f} << (square & 36);
    return quadrants;
}();

constexpr auto NEIGHBOURS = [] {
    std::array<Bitboard, 64> neighbours{};
    for (Square square = 0; square < 64; ++square) neighbours[square] = dilate(bit(square));
    return neighbours;
}();

// Packs the empty squares a byte each, those in odd quadrants first.
template <int Empties>
std::uint32_t pack_by_parity(Bitboard empty, Bitboard odd) {
    std::uint32_t squares = 0;
    for (int i = 0; i < Empties; ++i) {
        const Square square = first_square(empty & odd ? empty & odd : empty);
        squares |= square << 8 * i;
        empty ^= bit(square);
    }
    return squares;
}

constexpr std::uint32_t without_byte(std::uint32_t bytes, int index) {
    const std::uint32_t below = (1u << 8 * index) - 1;
    return (bytes & below) | (bytes >> 8 & ~below);
}

}  // namespace

template <int Empties>
inline int EndgameSolver::solve_unrolled(Board board, int alpha, std::uint32_t squares) {
    ++nodes;
    if constexpr (Empties == 1) {
        return solve_last_move(board.mover, squares, alpha);
    } else {
        for (const int sign : {1, -1}) {  // The second round is the opponent's, after a pass.
            int best = NO_SCORE;
#pragma GCC unroll 4
            for (int i = 0; i < Empties; ++i) {
                const Square square = squares >> 8 * i & 63;
                if (!(NEIGHBOURS[square] & board.opponent)) continue;
                const Bitboard flipped = board.flipped_by(square);
                if (!flipped) continue;
                const int score = -solve_unrolled<Empties - 1>(board.after(square, flipped), ~alpha,
                                                               without_byte(squares, i));
                if (score > alpha) return sign * score;
                best = std::max(best, score);
            }
            if (best != NO_SCORE) return sign * best;
            board = board.passed();
            alpha = ~alpha;
        }
        return board.final_margin();
    }
}

// Whoever moves first in a region with an odd number of squares usually also moves last there.
template <int Empties>
int EndgameSolver::solve_by_parity(Board board, int alpha, Bitboard odd) {
    if (const int ceiling = stability_ceiling(board, alpha, Empties); ceiling <= alpha) {
        ++nodes;
        return ceiling;
    }
    if constexpr (Empties == UNROLLED_EMPTIES) {
        return solve_unrolled<Empties>(board, alpha, pack_by_parity<Empties>(board.empty(), odd));
    } else {
        ++nodes;
        Bitboard moves = board.moves();
        if (!moves) {
            if (!board.passed().moves()) return board.final_margin();
            return -solve_by_parity<Empties>(board.passed(), ~alpha, odd);
        }
        int best = NO_SCORE;
        do {
            const Bitboard group = moves & odd ? moves & odd : moves;
            const Square square = first_square(group & CORNERS ? group & CORNERS : group);
            moves ^= bit(square);
            best = std::max(best, -solve_by_parity<Empties - 1>(board.after(square), ~alpha,
                                                                odd ^ QUADRANT[square]));
        } while (moves && best <= alpha);
        return best;
    }
}

int EndgameSolver::solve_sorted(Board board, int alpha, int empties, Bitboard odd) {
    if (empties == UNSORTED_EMPTIES) return solve_by_parity<UNSORTED_EMPTIES>(board, alpha, odd);
    ++nodes;
    Memo& memo = memos_[board.hash() >> (64 - MEMO_BITS)];
    Square known_move = NO_MOVE;
    if (memo.board == board && memo.epoch == epoch_) {
        if (memo.lower > alpha) return memo.lower;
        if (memo.upper <= alpha) return memo.upper;
        known_move = memo.move;
    }
    if (const int ceiling = stability_ceiling(board, alpha, empties); ceiling <= alpha)
        return ceiling;

    Bitboard squares = board.moves();
    if (!squares) {
        if (!board.passed().moves()) return board.final_margin();
        return -solve_sorted(board.passed(), ~alpha, empties, odd);
    }
    MoveList moves;
    while (squares) {
        const Square square = pop_square(squares);
        const Board after = board.after(square);
        const Score parity = DISC * static_cast<int>(odd >> square & 1);
        moves.add({after, square,
                   square == known_move ? WIPE_OUT : cheap_promise(after, square) + parity});
        ++nodes;
    }

    int best = NO_SCORE;
    do {
        const Candidate& move = moves.take_best();
        const int score =
            -solve_sorted(move.after, ~alpha, empties - 1, odd ^ QUADRANT[move.square]);
        if (score > best) best = score, known_move = move.square;
    } while (best <= alpha && !moves.exhausted());

    memo = {board, epoch_, static_cast<std::int8_t>(best > alpha ? best : -64),
            static_cast<std::int8_t>(best > alpha ? 64 : best),
            static_cast<std::uint8_t>(best > alpha ? known_move : NO_MOVE)};
    return best;
}

int EndgameSolver::solve(Board board, int alpha) {
    const Bitboard empty = board.empty();
    Bitboard odd = 0;
    for (Bitboard rest = empty; rest;) odd ^= QUADRANT[pop_square(rest)];
    switch (const int empties = count(empty)) {
        case 0:
            return board.final_margin();
        case 1:
            return solve_unrolled<1>(board, alpha, pack_by_parity<1>(empty, odd));
        case 2:
            return solve_unrolled<2>(board, alpha, pack_by_parity<2>(empty, odd));
        case 3:
            return solve_unrolled<3>(board, alpha, pack_by_parity<3>(empty, odd));
        case 4:
            return solve_by_parity<4>(board, alpha, odd);
        case 5:
            return solve_by_parity<5>(board, alpha, odd);
        default:
            return solve_sorted(board, alpha, empties, odd);
    }
}

}  // namespace outflank

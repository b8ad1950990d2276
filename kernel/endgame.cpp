#include "endgame.hpp"

#include "last_move.hpp"
#include "memory.hpp"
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

// Those of the squares that are `preferred`, or all of them if none is.
constexpr Bitboard prefer(Bitboard squares, Bitboard preferred) {
    return squares & preferred ? squares & preferred : squares;
}

// Turns three packed squares so that one that is alone in its quadrant comes first.
constexpr std::uint32_t odd_one_first(std::uint32_t squares) {
    const auto joins_first = [&](int shift) { return ((squares ^ squares >> shift) & 36) == 0; };
    const int turn = joins_first(8) ? 16 : 8 * joins_first(16);
    return (squares >> turn | squares << (24 - turn)) & 0xffffff;
}

// Packs the empty squares a byte each, those in odd quadrants first.
template <int Empties>
std::uint32_t pack_by_parity(Bitboard empty, Bitboard odd) {
    std::uint32_t squares = 0;
    for (int i = 0; i < Empties; ++i) {
        const Square square = first_square(prefer(empty, odd));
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
        if constexpr (Empties == 3) squares = odd_one_first(squares);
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
        const Bitboard alone = isolated(board.empty());
        int best = NO_SCORE;
        do {
            const Square square = first_square(prefer(prefer(prefer(moves, alone), odd), CORNERS));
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
    const bool remember = empties >= MEMO_EMPTIES;
    Memo& memo = memo_of(board);
    Square known_move = NO_MOVE;
    if (remember && memo.board == board && memo.epoch == epoch_) {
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
        if (empties > MEMO_EMPTIES) prefetch(&memo_of(after));
        const Score parity = DISC / 2 * static_cast<int>(odd >> square & 1);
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

    if (remember)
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

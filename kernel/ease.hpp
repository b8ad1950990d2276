// How easily a move will be proved good, which is what orders the moves high up in a solve.
//
// A proof needs one answer to each of the opponent's replies. So where a search would mind only the
// best reply, here every reply counts, and the more the nearer it is to the best.
#pragma once

#include "move_list.hpp"

namespace outflank {

// The lesser of two scores, and less still if they are close. Ease is like the negated logarithm
// of an effort, so this stands for adding two efforts.
constexpr Score soft_min(Score a, Score b) {
    constexpr Score reach = 16 * DISC;
    const Score closeness = std::max(reach - std::max(a - b, b - a), 0);
    return std::min(a, b) - closeness * closeness / (4 * reach);
}

// The ease of the mover's easiest move.
template <class Evaluate>
Score ease_of_answering(Board board, Evaluate evaluate) {
    // A move that is this far behind in `cheap_promise` is not worth evaluating.
    constexpr Score far_behind = 3 * DISC;
    Bitboard squares = board.moves();
    if (!squares) return evaluate(board) - REPLY_COST * count(board.passed().moves());
    MoveList moves;
    Score most_promise = std::numeric_limits<Score>::min(), best = most_promise;
    while (squares) {
        const Candidate move = candidate(board, pop_square(squares));
        moves.add(move);
        most_promise = std::max(most_promise, move.promise);
    }
    for (const Candidate& move : moves)
        if (move.promise >= most_promise - far_behind)
            best = std::max(best, move.promise - evaluate(move.after));
    return best;
}

// For the side that has just moved.
template <class Evaluate>
Score ease(Board after, Evaluate evaluate) {
    Bitboard replies = after.moves();
    Score total =
        ease_of_answering(replies ? after.after(pop_square(replies)) : after.passed(), evaluate);
    while (replies)
        total = soft_min(total, ease_of_answering(after.after(pop_square(replies)), evaluate));
    return total;
}

}  // namespace outflank

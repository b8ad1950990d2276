// What the search asks of an evaluation.
#pragma once

#include <algorithm>

#include "board.hpp"

namespace outflank {

// A final margin for the side to move, in units of which a disc is worth DISC.
using Score = int;
constexpr Score DISC = 128;
constexpr Score WIPE_OUT = 64 * DISC;
constexpr Score UNBOUNDED = WIPE_OUT + 1;

class Evaluation {
public:
    virtual ~Evaluation() = default;

    // The value of any position, without looking ahead except past a forced pass. An estimate
    // stays short of a wipe-out, so that a real one is always preferred.
    Score operator()(Board board) const {
        if (board.moves()) return std::clamp(estimate(board), 1 - WIPE_OUT, WIPE_OUT - 1);
        return board.passed().moves() ? -(*this)(board.passed()) : board.final_margin() * DISC;
    }

private:
    // The mover has a move. Many threads call this at once.
    virtual Score estimate(Board board) const = 0;
};

}  // namespace outflank

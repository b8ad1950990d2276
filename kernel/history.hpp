// Which squares have lately refuted other moves. They are likely to do so again.
#pragma once

#include <span>

#include "move_list.hpp"

namespace outflank {

class History {
public:
    // To add to a move's promise: within three discs either way.
    Score promise(int empties, Square square) const {
        return credits_[empties % 2][square] * 3 * DISC / FULL_CREDIT;
    }

    // The best of the moves that were tried reached beta.
    void note_cut(int empties, int depth, std::span<const Candidate> tried, Square best) {
        const int step = std::min(64 * depth * depth, FULL_CREDIT / 4);
        for (const Candidate& move : tried) {
            int& credit = credits_[empties % 2][move.square];
            credit += (move.square == best ? step : -step) - credit * step / FULL_CREDIT;
        }
    }

private:
    static constexpr int FULL_CREDIT = 8192;
    // By the parity of the empty squares, which tells the sides apart until one passes.
    std::array<std::array<int, 64>, 2> credits_{};
};

}  // namespace outflank

// A position whose moves are being searched, by one thread or by several.
#pragma once

#include <mutex>

#include "move_list.hpp"
#include "spin_lock.hpp"

namespace outflank {

// A line of play. It has room for a pass before every disc.
struct Line {
    std::array<std::uint8_t, 128> moves;
    int length = 0;

    void assign(Square first, const Line& rest) {
        moves[0] = static_cast<std::uint8_t>(first);
        std::copy_n(rest.moves.begin(), rest.length, moves.begin() + 1);
        length = rest.length + 1;
    }
};

struct Node {
    Node(int plies, Score floor, Score ceiling, Line* best_line)
        : depth(plies), beta(ceiling), line(best_line), alpha(floor) {}

    const int depth;
    const Score beta;
    Line* const line;  // Null unless the node is on the principal variation.

    // Once the node is shared, these are guarded by `lock`.
    MoveList moves;
    Score alpha;
    Score best = -UNBOUNDED;
    Square best_move = NO_MOVE;  // Set only by a score above alpha.

    bool shared = false;
    SpinLock lock;
    const Node* shared_ancestor = nullptr;
    std::atomic<bool> cut{false};  // A move reached beta, so work below is in vain.

    struct Task {
        const Candidate* move;  // Null if the work is done.
        int rank;               // How many moves were taken before it.
        Score alpha;
    };

    Task take_move() {
        const auto guard = lock_if_shared();
        if (best >= beta || moves.exhausted()) return {nullptr, 0, alpha};
        const int rank = static_cast<int>(moves.taken().size());
        return {&moves.take_best(), rank, alpha};
    }

    void report(Square move, Score score, const Line& rest) {
        const auto guard = lock_if_shared();
        best = std::max(best, score);
        if (score <= alpha) return;
        alpha = score;
        best_move = move;
        if (line) line->assign(move, rest);
        if (score >= beta) cut.store(true, std::memory_order_release);
    }

    bool descends_from(const Node* ancestor) const {
        for (const Node* node = this; node; node = node->shared_ancestor)
            if (node == ancestor) return true;
        return false;
    }

    bool abandoned() const {
        for (const Node* node = this; node; node = node->shared_ancestor)
            if (node->cut.load(std::memory_order_acquire)) return true;
        return false;
    }

private:
    std::unique_lock<SpinLock> lock_if_shared() {
        return shared ? std::unique_lock(lock) : std::unique_lock<SpinLock>();
    }
};

}  // namespace outflank

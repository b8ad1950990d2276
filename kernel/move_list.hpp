// The moves of one position, handed out best first.
#pragma once

#include <limits>
#include <span>
#include <utility>

#include "evaluation.hpp"

namespace outflank {

struct Candidate {
    Board after;
    Square square;
    Score promise;  // Only for ordering: the highest goes first.
};

constexpr Score REPLY_COST = 2 * DISC;

// Fastest first: a move that leaves few replies, now and soon, tends to be good and is also the
// cheapest to refute with.
inline Score cheap_promise(Board after, Bitboard replies, Square square) {
    constexpr Score opening = DISC / 2, corner = DISC, free_move = 3 * DISC / 2;
    const Bitboard empty = after.empty();
    return corner * static_cast<int>(CORNERS >> square & 1) -
           REPLY_COST * (count(replies) + count(replies & CORNERS)) -
           free_move * count(replies & isolated(empty)) -
           opening * count(dilate(after.opponent) & empty);
}

inline Candidate candidate(Board board, Square square) {
    const Board after = board.after(square);
    return {after, square, cheap_promise(after, after.moves(), square)};
}

class MoveList {
public:
    void add(const Candidate& move) { moves_[size_++] = move; }
    std::span<const Candidate> taken() const { return std::span(moves_).first(next_); }
    bool exhausted() const { return next_ == size_; }

    // The moves not yet handed out.
    Candidate* begin() { return moves_.data() + next_; }
    Candidate* end() { return moves_.data() + size_; }

    // Most nodes are cut after a move or two, so picking beats sorting.
    const Candidate& take_best() {
        int key = std::numeric_limits<int>::min();  // The index rides in its low bits: no branch.
        for (int i = next_; i < size_; ++i) key = std::max(key, moves_[i].promise * 64 + 63 - i);
        std::swap(moves_[next_], moves_[63 - (key & 63)]);
        return moves_[next_++];
    }

private:
    std::array<Candidate, 64> moves_;
    int size_ = 0, next_ = 0;
};

}  // namespace outflank

// The steps of playing many games at once, for data sets and reinforcement learning.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>

#include "board.hpp"

namespace outflank {

constexpr Board START = {0x0000000810000000, 0x0000001008000000};
constexpr int GAME_LENGTH = 60;
constexpr int PADDING = -1;

// SplitMix64. Each game has a stream of its own, so it is the same in a batch of any size.
class Random {
public:
    Random(std::uint64_t seed, std::uint64_t stream) : state_(mix(mix(seed) + stream)) {}

    // One of a set that is not empty. The bias is below one part in 2^26.
    Square square(Bitboard squares) {
        const std::uint64_t chance = mix(state_ += 0x9e3779b97f4a7c15) >> 32;
        for (auto skip = chance * count(squares) >> 32; skip; --skip) squares &= squares - 1;
        return first_square(squares);
    }

private:
    static std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }

    std::uint64_t state_;
};

// Writes the squares played, without passes, and pads the rest.
inline void random_game(Random random, std::span<std::int8_t, GAME_LENGTH> squares) {
    std::fill(squares.begin(), squares.end(), std::int8_t{PADDING});
    Board board = START;
    for (std::int8_t& square : squares) {
        Bitboard moves = board.moves();
        if (!moves) {
            board = board.passed();
            moves = board.moves();
            if (!moves) return;
        }
        const Square chosen = random.square(moves);
        square = static_cast<std::int8_t>(chosen);
        board = board.after(chosen);
    }
}

// Makes a move or a pass if it is legal, and says whether it was.
inline bool try_move(Board& board, std::int64_t move) {
    if (move == PASS && board.must_pass()) {
        board = board.passed();
        return true;
    }
    if (move < 0 || move >= PASS || !(board.moves() & bit(static_cast<Square>(move)))) return false;
    board = board.after(static_cast<Square>(move));
    return true;
}

// Writes 64 bytes: one for each square in the set, and zero for the others.
inline void unpack(Bitboard squares, void* bytes) {
    static constexpr auto rows = [] {
        std::array<std::array<std::uint8_t, 8>, 256> unpacked{};
        for (int row = 0; row < 256; ++row)
            for (int column = 0; column < 8; ++column) unpacked[row][column] = row >> column & 1;
        return unpacked;
    }();
    for (int first = 0; first < 64; first += 8)
        std::memcpy(static_cast<char*>(bytes) + first, rows[squares >> first & 255].data(), 8);
}

}  // namespace outflank

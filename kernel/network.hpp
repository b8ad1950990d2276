// The learned evaluation: a small quantised network over patterns.
//
// The rows that a position selects are summed into channels, in blocks of 64. A block's four groups
// of channels are rotated by the turn that selected the row, so all turns share one table and the
// sum still knows which corner a pattern came from. The channels are clipped to [0, 1] and squared.
// A head, one for each number of empty squares, then weighs its units: the first is linear, and the
// others are rectified.
//
// Fetching the rows is most of the cost, and more channels help more than finer ones. So a weight
// of the table has four bits, and two blocks share a cache line.
#pragma once

#include <vector>

#include "evaluation.hpp"
#include "memory.hpp"
#include "patterns.hpp"

namespace outflank {

constexpr int BLOCK = 64;  // Channels.
constexpr int GROUP = BLOCK / TURNS;
constexpr int BANK = 8;  // Units that are weighed together.
constexpr int MAX_CHANNELS = 4 * BLOCK, MAX_UNITS = 64;
constexpr int HEADS = 65;
constexpr int UNIT_LIMIT = 8;     // A unit's value is clipped to this.
constexpr int OUTPUT_DISCS = 32;  // What an output of 1 stands for.

// Quantised, a 1 is 256 in a channel and 1024 in a head.
constexpr int CHANNEL_BITS = 8;
constexpr int HEAD_BITS = 10;

// The embedding is [row][line][byte]: a byte's low half is a channel of the line's first block, and
// its high half the same channel of the second, both signed. The heads are [empty squares][unit][a
// weight for each channel, then the bias, then the weight of the unit's output].
//
// A network of one block is that of version 1 files. It has other shapes, and a whole byte for each
// weight.
struct NetworkShape {
    int channels, units;  // One block or whole lines, and whole banks.

    constexpr bool is_version_1() const { return channels == BLOCK; }
    const ShapeSet& shapes() const { return is_version_1() ? VERSION_1_SHAPES : SHAPES; }
    int weight_bits() const { return is_version_1() ? 8 : 4; }
    constexpr int weight_one() const { return is_version_1() ? 256 : 64; }  // A 1 in the embedding.
    // A channel's value before any row is added: in the middle of its range, it has a slope.
    constexpr float channel_start() const { return is_version_1() ? 0 : 0.5f; }

    int blocks() const { return std::min(channels, MAX_CHANNELS) / BLOCK; }
    int lines() const { return (blocks() + 1) / 2; }
    int banks() const { return units / BANK; }
    int unit_size() const { return channels + 2; }
    std::size_t rows() const { return shapes().row_count(); }
    std::size_t embedding_bytes() const { return rows() * lines() * BLOCK; }
    std::size_t heads_size() const { return HEADS * units * unit_size(); }
};

class Network final : public Evaluation {
public:
    Network(NetworkShape shape, const std::int8_t* embedding, const std::int16_t* heads,
            const Predictions& fitted);

private:
    using Row = std::array<std::uint64_t, BLOCK / 8>;  // A cache line, with its weights unsigned.
    using Channels = std::array<std::int16_t, BLOCK>;
    using Sums = std::array<std::int32_t, BANK>;

    // How many channels are weighed at a time. Compilers vectorise a whole dot product best.
#if defined(__AVX2__) || defined(__wasm_simd128__)
    static constexpr int RUN = 2;
#else
    static constexpr int RUN = BLOCK;
#endif

    // From one block to one bank, as [run of channels][unit][channel in the run].
    struct alignas(64) Weights
        : std::array<std::array<std::array<std::int16_t, RUN>, BANK>, BLOCK / RUN> {};
    struct alignas(32) Bank {
        Sums floors, biases, outputs;
    };

    Score estimate(Board board, Bitboard moves) const override;
    // Sums the low halves of the bytes, and the high halves, each turn rotated by a group.
    static void sum_rows(const Row* table, const Rows& rows, Channels& low, Channels& high);
    // All the blocks, for one bank's units.
    void weigh(const Channels* channels, const Weights* weights, Sums& sums) const;

    const NetworkShape shape_;
    const std::size_t rows_;
    Patterns patterns_;
    LargeArray<Row> embedding_;     // As [line][row].
    std::vector<Weights> weights_;  // As [empty squares][bank][block].
    std::vector<Bank> banks_;       // As [empty squares][bank].
};

}  // namespace outflank

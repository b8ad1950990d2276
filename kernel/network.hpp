// The learned evaluation: a small quantised network over patterns.
//
// The rows that a position selects are summed into 64 channels. A row's four groups of channels
// are rotated by the turn that selected it, so all turns share one table and the sum still knows
// which corner a pattern came from. The channels are clipped to [0, 1] and squared. A head, one
// for each number of empty squares, then weighs 16 units: the first linear, the others rectified.
#pragma once

#include <span>

#include "evaluation.hpp"
#include "memory.hpp"
#include "patterns.hpp"

namespace outflank {

constexpr int CHANNELS = 64;
constexpr int GROUP = CHANNELS / TURNS;
constexpr int UNITS = 16;
constexpr int HEADS = 65;
constexpr int UNIT_LIMIT = 8;     // A unit's value is clipped to this.
constexpr int OUTPUT_DISCS = 32;  // What an output of 1 stands for.

// Quantised, a 1 is 256 in the embedding and 1024 in a head.
constexpr int EMBEDDING_BITS = 8;
constexpr int HEAD_BITS = 10;

template <class T>
struct Unit {
    std::array<T, CHANNELS> weights;
    T bias, output;
};

class Network final : public Evaluation {
public:
    Network(std::span<const std::int8_t, ROW_COUNT * CHANNELS> embedding,
            std::span<const Unit<std::int16_t>, HEADS * UNITS> units, const Predictions& fitted);

private:
    using Row = std::array<std::int8_t, CHANNELS>;  // One cache line.
    using Channels = std::array<std::int16_t, CHANNELS>;
    using Sums = std::array<std::int32_t, UNITS>;

    // How many channels are weighed at a time. Compilers vectorise a whole dot product best.
#ifdef __AVX2__
    static constexpr int RUN = 2;
#else
    static constexpr int RUN = CHANNELS;
#endif

    struct alignas(64) Head {
        // As [run of channels][unit][channel in the run].
        std::array<std::array<std::array<std::int16_t, RUN>, UNITS>, CHANNELS / RUN> weights;
        Sums biases, outputs;
    };

    Score estimate(Board board) const override;
    Sums weigh(const Rows& rows, const Head& head) const;

    Patterns patterns_;
    LargeArray<Row> embedding_{ROW_COUNT};
    std::array<Head, HEADS> heads_;
};

}  // namespace outflank

// Stochastic gradient descent on the network of network.hpp, in floating point.
#pragma once

#include <span>

#include "network.hpp"

namespace outflank {

// Larger errors count as this one, in discs: they come from lopsided games, where they matter
// least.
constexpr float ERROR_LIMIT = 10;

struct Sample {
    Board board;
    float target;  // The mover's final margin, in discs.
};

class Fitter {
public:
    // Learns in place. The caller owns the parameters. If `rounded`, the rows are read as they will
    // be once quantised, so that the network learns to live with that.
    Fitter(NetworkShape shape, float* embedding, float* heads, bool rounded)
        : shape_(shape),
          rounder_(rounded ? (3 << 22) / shape.weight_one() : 0),
          patterns_(shape.shapes()),
          embedding_(embedding),
          heads_(heads) {}

    // Takes a step for each sample, and writes the prediction from before it, in discs.
    void learn(std::span<const Sample> samples, float embedding_rate, float head_rate,
               float* predictions);

private:
    using Channels = std::array<float, MAX_CHANNELS>;

    float* row(std::size_t index) const { return embedding_ + index * shape_.channels; }
    void fetch(const Rows& rows) const;
    float step(const Sample& sample, const Rows& rows, float embedding_rate, float head_rate);
    void sum_rows(const Rows& rows, Channels& clipped) const;
    void step_rows(const Rows& rows, const Channels& steps);

    const NetworkShape shape_;
    const float rounder_;  // Adding it to a weight drops the bits that are too fine.
    Patterns patterns_;
    float* embedding_;
    float* heads_;
    std::vector<float> row_rates_;  // Multiples of the embedding's rate.
};

}  // namespace outflank

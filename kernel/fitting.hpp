// Stochastic gradient descent on the network of network.hpp, in floating point.
#pragma once

#include "network.hpp"

namespace outflank {

struct Sample {
    Board board;
    float target;  // The mover's final margin, in discs.
};

class Fitter {
public:
    using Channels = std::array<float, CHANNELS>;

    // Learns in place. The caller owns the parameters.
    Fitter(Channels* embedding, Unit<float>* units) : embedding_(embedding), units_(units) {}

    // Asks for the sample's rows, which are mostly far from the cache. Call it a sample ahead.
    Rows prepare(Board board) const;
    // Takes one step, and returns the prediction from before it, in discs.
    float learn(const Sample& sample, const Rows& rows, float embedding_rate, float head_rate);

private:
    Patterns patterns_;
    Channels* embedding_;
    Unit<float>* units_;
};

}  // namespace outflank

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

    // A row's step grows with the root of the time since its last one, up to this many samples:
    // a rate that suits the rare rows would only shake the common ones.
    static constexpr std::uint32_t LONGEST_WAIT = 4096;
    std::uint32_t now_ = LONGEST_WAIT;
    std::array<std::uint32_t, ROW_COUNT> last_step_{};
};

}  // namespace outflank

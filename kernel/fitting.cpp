#include "fitting.hpp"

#include <cmath>

namespace outflank {
namespace {

// Larger errors count as this one, in discs: they come from lopsided games, where they matter
// least.
constexpr float ERROR_LIMIT = 10;
// Keeps the embedding within what a byte can hold.
constexpr float EMBEDDING_LIMIT = 127.0f / (1 << EMBEDDING_BITS);

inline float clip(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

// Eight running sums let the compiler vectorise it without reordering additions.
inline float dot(const Fitter::Channels& a, const Fitter::Channels& b) {
    float sums[8] = {};
    for (int c = 0; c < CHANNELS; c += 8)
#pragma GCC unroll 1
        for (int i = 0; i < 8; ++i) sums[i] += a[c + i] * b[c + i];
    return ((sums[0] + sums[4]) + (sums[1] + sums[5])) +
           ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

}  // namespace

Rows Fitter::prepare(Board board) const {
    const Rows rows = patterns_(board);
    for (int shape = 0; shape < ROWS_PER_TURN; ++shape)
        for (int turn = 0; turn < TURNS; ++turn)
            for (int c = 0; c < CHANNELS; c += 16) prefetch(&embedding_[rows(shape, turn)][c]);
    return rows;
}

float Fitter::learn(const Sample& sample, const Rows& rows, float embedding_rate, float head_rate) {
    // Twice the width, so that a turn's rotation is only an offset.
    std::array<float, 2 * CHANNELS> wide{};
    for (int turn = 0; turn < TURNS; ++turn) {
        std::array<const float*, ROWS_PER_TURN> selected;
        for (int shape = 0; shape < ROWS_PER_TURN; ++shape)
            selected[shape] = embedding_[rows(shape, turn)].data();
        for (int c = 0; c < CHANNELS; ++c) {
            float sum = 0;
            for (const float* row : selected) sum += row[c];
            wide[c + GROUP * turn] += sum;
        }
    }
    Channels clipped, squared;
    for (int c = 0; c < CHANNELS; ++c) {
        clipped[c] = clip(wide[c] + wide[c + CHANNELS], 0, 1);
        squared[c] = clipped[c] * clipped[c];
    }

    Unit<float>* head = units_ + UNITS * sample.board.empties();
    std::array<float, UNITS> values;
    float prediction = 0;
    for (int u = 0; u < UNITS; ++u) {
        values[u] =
            clip(dot(squared, head[u].weights) + head[u].bias, u ? 0 : -UNIT_LIMIT, UNIT_LIMIT);
        prediction += OUTPUT_DISCS * values[u] * head[u].output;
    }

    const float error = clip(prediction - sample.target, -ERROR_LIMIT, ERROR_LIMIT) / OUTPUT_DISCS;
    Channels gradient{};
    for (int u = 0; u < UNITS; ++u) {
        if (u && values[u] == 0) continue;
        const float blame = error * head[u].output, step = head_rate * blame;
        for (int c = 0; c < CHANNELS; ++c) {
            gradient[c] += blame * head[u].weights[c];
            head[u].weights[c] -= step * squared[c];
        }
        head[u].bias -= step;
        head[u].output -= head_rate * error * values[u];
    }
    for (int c = 0; c < CHANNELS; ++c) {
        const float step = 2 * embedding_rate * clipped[c] * gradient[c];
        wide[c] = wide[c + CHANNELS] = clipped[c] < 1 ? step : 0;
    }
    for (int turn = 0; turn < TURNS; ++turn) {
        for (int shape = 0; shape < ROWS_PER_TURN; ++shape) {
            const std::uint32_t wait = now_ - std::exchange(last_step_[rows(shape, turn)], now_);
            const float rate = std::sqrt(static_cast<float>(std::min(wait + 1, LONGEST_WAIT)));
            Channels& row = embedding_[rows(shape, turn)];
            for (int c = 0; c < CHANNELS; ++c)
                row[c] =
                    clip(row[c] - rate * wide[c + GROUP * turn], -EMBEDDING_LIMIT, EMBEDDING_LIMIT);
        }
    }
    ++now_;
    return prediction;
}

}  // namespace outflank

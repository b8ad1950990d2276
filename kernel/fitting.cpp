#include "fitting.hpp"

#include <cmath>

namespace outflank {
namespace {

// A row's step grows with the root of the mean number of samples between its uses, up to this many:
// a rate that suits the rare rows would only shake the common ones.
constexpr float LONGEST_WAIT = 20'000;

template <class Visit>
void for_each_row(const Rows& rows, Visit visit) {
    for (int shape = 0; shape < ROWS_PER_TURN; ++shape)
        for (int turn = 0; turn < TURNS; ++turn) visit(rows(shape, turn), turn);
}

inline float clip(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

// Many running sums let the compiler vectorise it without reordering additions.
inline float dot(const float* a, const float* b, int size) {
    float sums[GROUP] = {};
    for (int c = 0; c < size; c += GROUP)
#pragma GCC unroll 1
        for (int i = 0; i < GROUP; ++i) sums[i] += a[c + i] * b[c + i];
    for (int width = GROUP / 2; width; width /= 2)
        for (int i = 0; i < width; ++i) sums[i] += sums[i + width];
    return sums[0];
}

// A block at twice its width, so that a turn's rotation is only an offset.
using WideBlock = std::array<float, 2 * BLOCK>;

}  // namespace

void Fitter::learn(std::span<const Sample> samples, float embedding_rate, float head_rate,
                   float* predictions) {
    std::vector<Rows> selected;
    selected.reserve(samples.size());
    row_rates_.assign(shape_.rows(), 0);
    for (const Sample& sample : samples) {
        selected.push_back(patterns_(sample.board, sample.board.moves()));
        for_each_row(selected.back(), [&](std::size_t index, int) { ++row_rates_[index]; });
    }
    for (float& uses : row_rates_)
        if (uses) uses = std::sqrt(std::min(samples.size() / uses, LONGEST_WAIT));

    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (i + 1 < samples.size()) fetch(selected[i + 1]);
        predictions[i] = step(samples[i], selected[i], embedding_rate, head_rate);
    }
}

// Most rows are far from the cache, so they are asked for a sample ahead.
void Fitter::fetch(const Rows& rows) const {
    for_each_row(rows, [&](std::size_t index, int) {
        for (int c = 0; c < shape_.channels; c += 16) prefetch(row(index) + c);
    });
}

void Fitter::sum_rows(const Rows& rows, Channels& clipped) const {
    const float rounder = rounder_, start = shape_.channel_start();
    for (int first = 0; first < shape_.channels; first += BLOCK) {
        WideBlock wide{};
        for (int turn = 0; turn < TURNS; ++turn) {
            std::array<const float*, ROWS_PER_TURN> selected;
            for (int shape = 0; shape < ROWS_PER_TURN; ++shape)
                selected[shape] = row(rows(shape, turn)) + first;
            for (int c = 0; c < BLOCK; ++c) {
                float sum = 0;
                for (const float* each : selected) sum += each[c] + rounder - rounder;
                wide[c + GROUP * turn] += sum;
            }
        }
        for (int c = 0; c < BLOCK; ++c)
            clipped[first + c] = clip(start + wide[c] + wide[c + BLOCK], 0, 1);
    }
}

void Fitter::step_rows(const Rows& rows, const Channels& steps) {
    std::array<WideBlock, MAX_CHANNELS / BLOCK> wide;
    for (int block = 0; block < shape_.blocks(); ++block)
        for (int c = 0; c < BLOCK; ++c)
            wide[block][c] = wide[block][c + BLOCK] = steps[block * BLOCK + c];
    // Just short of what would round to a weight that its bits cannot hold.
    const float beyond = 1 << (shape_.weight_bits() - 1), one = shape_.weight_one();
    const float low = (-beyond - 0.49f) / one, high = (beyond - 0.51f) / one;
    for_each_row(rows, [&](std::size_t index, int turn) {
        const float rate = row_rates_[index];
        float* channels = row(index);
        for (int block = 0; block < shape_.blocks(); ++block, channels += BLOCK)
            for (int c = 0; c < BLOCK; ++c)
                channels[c] = clip(channels[c] - rate * wide[block][c + GROUP * turn], low, high);
    });
}

float Fitter::step(const Sample& sample, const Rows& rows, float embedding_rate, float head_rate) {
    const int channels = shape_.channels, bias = channels, output = channels + 1;
    Channels clipped, squared;
    sum_rows(rows, clipped);
    for (int c = 0; c < channels; ++c) squared[c] = clipped[c] * clipped[c];

    float* const head = heads_ + sample.board.empties() * shape_.units * shape_.unit_size();
    std::array<float, MAX_UNITS> values;
    float prediction = 0;
    for (int u = 0; u < shape_.units; ++u) {
        const float* unit = head + u * shape_.unit_size();
        const float sum = dot(squared.data(), unit, channels) + unit[bias];
        values[u] = clip(sum, u ? 0 : -UNIT_LIMIT, UNIT_LIMIT);
        prediction += OUTPUT_DISCS * values[u] * unit[output];
    }
    if (embedding_rate == 0 && head_rate == 0) return prediction;

    const float error = clip(prediction - sample.target, -ERROR_LIMIT, ERROR_LIMIT) / OUTPUT_DISCS;
    Channels steps;
    std::fill_n(steps.begin(), channels, 0.0f);
    for (int u = 0; u < shape_.units; ++u) {
        if (u && values[u] == 0) continue;
        float* unit = head + u * shape_.unit_size();
        const float blame = error * unit[output], step = head_rate * blame;
        for (int c = 0; c < channels; ++c) {
            steps[c] += blame * unit[c];
            unit[c] -= step * squared[c];
        }
        unit[bias] -= step;
        unit[output] -= head_rate * error * values[u];
    }
    for (int c = 0; c < channels; ++c) {
        const float step = 2 * embedding_rate * clipped[c] * steps[c];
        steps[c] = clipped[c] < 1 ? step : 0;
    }
    step_rows(rows, steps);
    return prediction;
}

}  // namespace outflank

#include "network.hpp"

#include <cstring>

namespace outflank {
namespace {

constexpr int CHANNEL_MAX = (1 << EMBEDDING_BITS) - 1;
// Brings a squared channel to the head's scale. With that, no weights can overflow a unit's sum.
constexpr int SQUARE_SHIFT = 2 * EMBEDDING_BITS - HEAD_BITS;

}  // namespace

Network::Network(std::span<const std::int8_t, ROW_COUNT * CHANNELS> embedding,
                 std::span<const Unit<std::int16_t>, HEADS * UNITS> units,
                 const Predictions& fitted)
    : Evaluation(fitted) {
    std::memcpy(&embedding_[0], embedding.data(), embedding.size());
    for (int i = 0; i < HEADS * UNITS; ++i) {
        Head& head = heads_[i / UNITS];
        for (int c = 0; c < CHANNELS; ++c)
            head.weights[c / RUN][i % UNITS][c % RUN] = units[i].weights[c];
        head.biases[i % UNITS] = units[i].bias;
        head.outputs[i % UNITS] = units[i].output;
    }
}

#ifdef __AVX2__

inline Network::Sums Network::weigh(const Rows& rows, const Head& head) const {
    __m256i groups[TURNS] = {};
    for (int shape = 0; shape < ROWS_PER_TURN; ++shape) {
        for (int turn = 0; turn < TURNS; ++turn) {
            const auto* row = reinterpret_cast<const __m128i*>(&embedding_[rows(shape, turn)]);
            for (int group = 0; group < TURNS; ++group) {
                __m256i& sum = groups[(group + turn) % TURNS];
                sum = _mm256_add_epi16(sum, _mm256_cvtepi8_epi16(_mm_load_si128(row + group)));
            }
        }
    }
    alignas(32) std::int32_t pairs[CHANNELS / 2];
    for (int group = 0; group < TURNS; ++group) {
        const __m256i clipped =
            _mm256_min_epi16(_mm256_max_epi16(groups[group], _mm256_setzero_si256()),
                             _mm256_set1_epi16(CHANNEL_MAX));
        _mm256_store_si256(reinterpret_cast<__m256i*>(pairs) + group,
                           _mm256_srli_epi16(_mm256_mullo_epi16(clipped, clipped), SQUARE_SHIFT));
    }
    __m256i halves[2] = {};
    for (int pair = 0; pair < CHANNELS / 2; ++pair) {
        const auto* weights = reinterpret_cast<const __m256i*>(&head.weights[pair]);
        for (int half = 0; half < 2; ++half)
            halves[half] = _mm256_add_epi32(
                halves[half], _mm256_madd_epi16(_mm256_set1_epi32(pairs[pair]), weights[half]));
    }
    return std::bit_cast<Sums>(halves);
}

#else

inline Network::Sums Network::weigh(const Rows& rows, const Head& head) const {
    // Twice the width, so that a turn's rotation is only an offset.
    std::array<std::int16_t, 2 * CHANNELS> wide{};
    for (int turn = 0; turn < TURNS; ++turn) {
        std::array<const std::int8_t*, ROWS_PER_TURN> selected;
        for (int shape = 0; shape < ROWS_PER_TURN; ++shape)
            selected[shape] = embedding_[rows(shape, turn)].data();
        for (int c = 0; c < CHANNELS; ++c) {
            std::int16_t sum = 0;
            for (const std::int8_t* row : selected) sum += row[c];
            wide[c + GROUP * turn] += sum;
        }
    }
    Channels channels;
    for (int c = 0; c < CHANNELS; ++c) {
        const auto clipped = std::clamp<std::int16_t>(wide[c] + wide[c + CHANNELS], 0, CHANNEL_MAX);
        channels[c] = static_cast<std::uint16_t>(clipped * clipped) >> SQUARE_SHIFT;
    }
    Sums sums{};
    for (int unit = 0; unit < UNITS; ++unit)
        for (int c = 0; c < CHANNELS; ++c) sums[unit] += channels[c] * head.weights[0][unit][c];
    return sums;
}

#endif

Score Network::estimate(Board board) const {
    constexpr int limit = UNIT_LIMIT << HEAD_BITS;
    constexpr Sums floors = {-limit};
    constexpr int to_score = std::countr_zero((1u << 2 * HEAD_BITS) / (OUTPUT_DISCS * DISC));
    const Head& head = heads_[board.empties()];
    const Sums sums = weigh(patterns_(board), head);
    Score total = UNITS / 2;  // Makes up for the shifts, which round down.
#pragma GCC unroll 1          // Unrolled, it is no longer vectorised.
    for (int unit = 0; unit < UNITS; ++unit) {
        const int value = (sums[unit] >> HEAD_BITS) + head.biases[unit];
        total += std::min(std::max(value, floors[unit]), limit) * head.outputs[unit] >> to_score;
    }
    return total;
}

}  // namespace outflank

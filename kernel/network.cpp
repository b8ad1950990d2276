#include "network.hpp"

#include <cstring>
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace outflank {
namespace {

constexpr int CHANNEL_MAX = (1 << CHANNEL_BITS) - 1;
// Brings a squared channel to the head's scale. With that, no weights can overflow a block's sum.
constexpr int SQUARE_SHIFT = 2 * CHANNEL_BITS - HEAD_BITS;
constexpr int UNIT_MAX = UNIT_LIMIT << HEAD_BITS;
constexpr int ROWS_SUMMED = TURNS * ROWS_PER_TURN;
constexpr std::uint64_t EACH_BYTE = 0x0101010101010101;

inline std::int16_t activated(int sum) {
    const auto clipped = std::clamp<std::int16_t>(static_cast<std::int16_t>(sum), 0, CHANNEL_MAX);
    return static_cast<std::uint16_t>(clipped * clipped) >> SQUARE_SHIFT;
}

}  // namespace

Network::Network(NetworkShape shape, const std::int8_t* embedding, const std::int16_t* heads,
                 const Predictions& fitted)
    : Evaluation(fitted),
      shape_(shape),
      rows_(shape.rows()),
      patterns_(shape.shapes()),
      embedding_(rows_ * shape.lines()),
      weights_(HEADS * shape.banks() * shape.blocks()),
      banks_(HEADS * shape.banks()) {
    const std::uint64_t sign_bits = EACH_BYTE * (shape.is_version_1() ? 0x80 : 0x88);
    for (std::size_t row = 0; row < rows_; ++row) {
        for (int line = 0; line < shape.lines(); ++line, embedding += sizeof(Row)) {
            Row& words = embedding_[line * rows_ + row];
            std::memcpy(&words, embedding, sizeof(Row));
            for (std::uint64_t& word : words) word ^= sign_bits;
        }
    }
    for (int i = 0; i < HEADS * shape.units; ++i) {
        const int bank = i / BANK, unit = i % BANK;
        for (int c = 0; c < shape.channels; ++c)
            weights_[bank * shape.blocks() + c / BLOCK][c % BLOCK / RUN][unit][c % RUN] = *heads++;
        banks_[bank].floors[unit] = i % shape.units ? 0 : -UNIT_MAX;
        banks_[bank].biases[unit] = *heads++;
        banks_[bank].outputs[unit] = *heads++;
    }
}

static_assert(15 * ROWS_PER_TURN < 256, "one turn's half bytes are summed in bytes");

#ifdef __AVX2__

inline void Network::sum_rows(const Row* table, const Rows& rows, Channels& low, Channels& high) {
    const __m256i half_byte = _mm256_set1_epi8(15);
    __m256i lows[TURNS] = {}, highs[TURNS] = {};  // By group.
    const auto add_two_groups = [](__m256i* sums, int group, __m256i bytes) {
        for (const __m128i part :
             {_mm256_castsi256_si128(bytes), _mm256_extracti128_si256(bytes, 1)}) {
            __m256i& sum = sums[group++ % TURNS];
            sum = _mm256_add_epi16(sum, _mm256_cvtepu8_epi16(part));
        }
    };
#pragma GCC unroll 2
    for (int turn = 0; turn < TURNS; turn += 2) {  // The registers hold the halves of two rows.
        __m256i wholes[4] = {}, uppers[4] = {};
#pragma GCC unroll 1
        for (int shape = 0; shape < ROWS_PER_TURN; ++shape) {
            for (int i = 0; i < 4; ++i) {
                const Row* row = table + rows(shape, turn + i / 2);
                const __m256i bytes = reinterpret_cast<const __m256i*>(row)[i % 2];
                const __m256i upper = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), half_byte);
                wholes[i] = _mm256_add_epi16(wholes[i], bytes);
                uppers[i] = _mm256_add_epi16(uppers[i], upper);
            }
        }
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i) {
            const int group = turn + i / 2 + 2 * (i % 2);
            const __m256i lower = _mm256_sub_epi16(wholes[i], _mm256_slli_epi16(uppers[i], 4));
            add_two_groups(lows, group, lower);
            add_two_groups(highs, group, uppers[i]);
        }
    }
    for (int group = 0; group < TURNS; ++group) {
        _mm256_store_si256(reinterpret_cast<__m256i*>(&low[GROUP * group]), lows[group]);
        _mm256_store_si256(reinterpret_cast<__m256i*>(&high[GROUP * group]), highs[group]);
    }
}

#else

inline void Network::sum_rows(const Row* table, const Rows& rows, Channels& low, Channels& high) {
    std::array<Row, TURNS> lows, highs;
#pragma GCC unroll 1
    for (int turn = 0; turn < TURNS; ++turn) {
        std::array<const Row*, ROWS_PER_TURN> selected;
        for (int shape = 0; shape < ROWS_PER_TURN; ++shape)
            selected[shape] = &table[rows(shape, turn)];
#pragma GCC unroll 1
        for (std::size_t i = 0; i < lows[turn].size(); ++i) {
            std::uint64_t whole = 0, upper = 0;
            for (const Row* row : selected) {
                whole += (*row)[i];
                upper += (*row)[i] >> 4 & 15 * EACH_BYTE;
            }
            lows[turn][i] = whole - (upper << 4);
            highs[turn][i] = upper;
        }
    }
    const auto add_turns = [](const std::array<Row, TURNS>& turns, Channels& sums) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(&turns);
        for (int group = 0; group < TURNS; ++group) {
#pragma GCC unroll 1
            for (int c = 0; c < GROUP; ++c) {
                std::int16_t sum = 0;
                for (int turn = 0; turn < TURNS; ++turn)
                    sum += bytes[BLOCK * turn + GROUP * ((group + TURNS - turn) % TURNS) + c];
                sums[GROUP * group + c] = sum;
            }
        }
    };
    add_turns(lows, low), add_turns(highs, high);
}

#endif

inline void Network::weigh(const Channels* channels, const Weights* weights, Sums& sums) const {
#ifdef __AVX2__
    __m256i total = {};
    for (int block = 0; block < shape_.blocks(); ++block) {
        const auto* units = reinterpret_cast<const __m256i*>(&weights[block]);
        __m256i sum = {};
#pragma GCC unroll 32
        for (int pair = 0; pair < BLOCK / 2; ++pair) {
            const __m128i both = _mm_loadu_si32(&channels[block][2 * pair]);
            sum = _mm256_add_epi32(sum,
                                   _mm256_madd_epi16(_mm256_broadcastd_epi32(both), units[pair]));
        }
        total = _mm256_add_epi32(total, _mm256_srai_epi32(sum, HEAD_BITS));
    }
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(&sums), total);
#elif defined(__wasm_simd128__)
    v128_t totals[2] = {};
    for (int block = 0; block < shape_.blocks(); ++block) {
        const auto* units = reinterpret_cast<const v128_t*>(&weights[block]);
        v128_t halves[2] = {};
#pragma unroll 4
        for (int pair = 0; pair < BLOCK / 2; ++pair) {
            const v128_t both = wasm_v128_load32_splat(&channels[block][2 * pair]);
            for (v128_t& half : halves)
                half = wasm_i32x4_add(half, wasm_i32x4_dot_i16x8(both, *units++));
        }
        for (int i = 0; i < 2; ++i)
            totals[i] = wasm_i32x4_add(totals[i], wasm_i32x4_shr(halves[i], HEAD_BITS));
    }
    sums = std::bit_cast<Sums>(totals);
#else
    sums = {};
    for (int block = 0; block < shape_.blocks(); ++block) {
        for (int unit = 0; unit < BANK; ++unit) {
            std::int32_t sum = 0;
            for (int c = 0; c < BLOCK; ++c) sum += channels[block][c] * weights[block][0][unit][c];
            sums[unit] += sum >> HEAD_BITS;
        }
    }
#endif
}

Score Network::estimate(Board board, Bitboard moves) const {
    constexpr int to_score = std::countr_zero((1u << 2 * HEAD_BITS) / (OUTPUT_DISCS * DISC));
    const Rows rows = patterns_(board, moves);
    alignas(32) std::array<Channels, MAX_CHANNELS / BLOCK> channels;
    for (int line = 0; line < shape_.lines(); ++line) {
        Channels &low = channels[2 * line], &high = channels[2 * line + 1];
        sum_rows(&embedding_[line * rows_], rows, low, high);
        // Each weight was raised by half its range, to be unsigned.
        if (shape_.is_version_1()) {
            for (int c = 0; c < BLOCK; ++c)
                low[c] = activated(low[c] + 16 * high[c] - 128 * ROWS_SUMMED);
        } else {
            constexpr NetworkShape wide{2 * BLOCK, BANK};
            constexpr int one = 1 << CHANNEL_BITS, start = one * wide.channel_start();
            for (Channels* block : {&low, &high})
                for (std::int16_t& sum : *block)
                    sum = activated(start + one / wide.weight_one() * (sum - 8 * ROWS_SUMMED));
        }
    }

    const int first_bank = board.empties() * shape_.banks();
    Score total = shape_.units / 2;  // Makes up for the shifts, which round down.
    for (int index = first_bank; index < first_bank + shape_.banks(); ++index) {
        const Bank& bank = banks_[index];
        Sums sums;
        weigh(channels.data(), &weights_[index * shape_.blocks()], sums);
#pragma GCC unroll 1  // Unrolled, this is no longer vectorised.
        for (int unit = 0; unit < BANK; ++unit) {
            const int value = sums[unit] + bank.biases[unit], floor = bank.floors[unit];
            total += std::min(std::max(value, floor), +UNIT_MAX) * bank.outputs[unit] >> to_score;
        }
    }
    return total;
}

}  // namespace outflank

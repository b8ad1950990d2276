// The network and its fitting, as Python sees them.
#include <nanobind/ndarray.h>

#include <cstring>
#include <vector>

#include "bindings.hpp"
#include "fitting.hpp"

namespace outflank {
namespace {

template <class T, nb::ssize_t... Shape>
using Array = nb::ndarray<T, nb::shape<Shape...>, nb::c_contig, nb::device::cpu>;

constexpr int UNIT_SIZE = sizeof(Unit<float>) / sizeof(float);

Predictions checked_predictions(const nb::bytes& table) {
    Predictions predictions;
    if (table.size() != sizeof predictions) throw nb::value_error("the table has the wrong size");
    std::memcpy(&predictions, table.data(), sizeof predictions);
    for (const auto& by_depth : predictions)
        for (std::size_t depth = 0; depth < by_depth.size(); ++depth)
            if (by_depth[depth].deviation && by_depth[depth].shallow_depth >= depth)
                throw nb::value_error("a shallow search is no shallower than its deep one");
    return predictions;
}

// Takes bytes, so that playing needs no NumPy.
void create_network(Network* self, const nb::bytes& parameters, const nb::bytes& probcut) {
    constexpr std::size_t embedding_size = ROW_COUNT * CHANNELS, unit_count = HEADS * UNITS;
    std::vector<Unit<std::int16_t>> units(unit_count);
    if (parameters.size() != embedding_size + unit_count * sizeof units[0])
        throw nb::value_error("the parameters have the wrong size");
    const auto* bytes = static_cast<const std::int8_t*>(parameters.data());
    std::memcpy(units.data(), bytes + embedding_size, unit_count * sizeof units[0]);
    new (self) Network(std::span<const std::int8_t, embedding_size>(bytes, embedding_size),
                       std::span<const Unit<std::int16_t>, unit_count>(units),
                       checked_predictions(probcut));
}

void fit(Array<float, ROW_COUNT, CHANNELS> embedding, Array<float, HEADS, UNITS, UNIT_SIZE> units,
         Array<const Bitboard, -1, 2> boards, Array<const float, -1> targets, float embedding_rate,
         float head_rate, Array<float, -1> predictions) {
    const std::size_t size = boards.shape(0);
    if (targets.size() != size || predictions.size() != size)
        throw nb::value_error("the arrays differ in length");
    // A copy, which no other thread can change after it has been checked.
    std::vector<Sample> samples(size);
    for (std::size_t i = 0; i < size; ++i) {
        samples[i] = {checked_board(boards(i, 0), boards(i, 1)), targets(i)};
    }
    if (samples.empty()) return;

    const nb::gil_scoped_release released;
    const auto fitter =
        std::make_unique<Fitter>(reinterpret_cast<Fitter::Channels*>(embedding.data()),
                                 reinterpret_cast<Unit<float>*>(units.data()));
    Rows next = fitter->prepare(samples[0].board);
    for (std::size_t i = 0; i < size; ++i) {
        const Rows rows = std::exchange(next, fitter->prepare(samples[(i + 1) % size].board));
        predictions(i) = fitter->learn(samples[i], rows, embedding_rate, head_rate);
    }
}

}  // namespace

void bind_learning(nb::module_& m) {
    m.attr("EMBEDDING_SHAPE") = nb::make_tuple(ROW_COUNT, CHANNELS);
    m.attr("HEADS_SHAPE") = nb::make_tuple(HEADS, UNITS, UNIT_SIZE);
    m.attr("FIRST_COUNT_ROW") = FIRST_ROW.back();
    m.attr("EMBEDDING_ONE") = 1 << EMBEDDING_BITS;
    m.attr("HEAD_ONE") = 1 << HEAD_BITS;
    nb::class_<Network, Evaluation>(m, "Network").def("__init__", &create_network);
    m.def("fit", &fit, nb::arg().noconvert(), nb::arg().noconvert(), nb::arg(), nb::arg(),
          nb::arg(), nb::arg(), nb::arg().noconvert());
}

}  // namespace outflank

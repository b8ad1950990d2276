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

NetworkShape checked_shape(std::size_t channels, std::size_t units) {
    require(channels == BLOCK || channels == 2 * BLOCK || channels == MAX_CHANNELS, "bad channels");
    require(0 < units && units <= MAX_UNITS && units % BANK == 0, "bad units");
    return {static_cast<int>(channels), static_cast<int>(units)};
}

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
void create_network(Network* self, const nb::bytes& parameters, const nb::bytes& probcut,
                    std::size_t channels, std::size_t units) {
    const NetworkShape shape = checked_shape(channels, units);
    std::vector<std::int16_t> heads(shape.heads_size());
    const std::size_t head_bytes = heads.size() * sizeof heads[0];
    require(parameters.size() == shape.embedding_bytes() + head_bytes,
            "the parameters have the wrong size");
    const auto* embedding = static_cast<const std::int8_t*>(parameters.data());
    std::memcpy(heads.data(), embedding + shape.embedding_bytes(), head_bytes);
    new (self) Network(shape, embedding, heads.data(), checked_predictions(probcut));
}

auto table_layout(std::size_t channels) {
    const NetworkShape shape = checked_shape(channels, BANK);
    return nb::make_tuple(shape.rows(), shape.weight_bits(), shape.weight_one(),
                          shape.channel_start());
}

void select_rows(std::size_t channels, Array<const Bitboard, -1, 2> boards,
                 Array<std::int64_t, -1, TURNS, ROWS_PER_TURN> selected) {
    require(selected.shape(0) == boards.shape(0), "the arrays differ in length");
    const auto patterns = std::make_unique<Patterns>(checked_shape(channels, BANK).shapes());
    for (std::size_t i = 0; i < boards.shape(0); ++i) {
        const Board board = checked_board(boards(i, 0), boards(i, 1));
        const Rows rows = (*patterns)(board, board.moves());
        for (int turn = 0; turn < TURNS; ++turn)
            for (int shape = 0; shape < ROWS_PER_TURN; ++shape)
                selected(i, turn, shape) = static_cast<std::int64_t>(rows(shape, turn));
    }
}

void fit(Array<float, -1, -1> embedding, Array<float, HEADS, -1, -1> heads,
         Array<const Bitboard, -1, 2> boards, Array<const float, -1> targets, float embedding_rate,
         float head_rate, bool rounded, Array<float, -1> predictions) {
    const NetworkShape shape = checked_shape(embedding.shape(1), heads.shape(1));
    require(embedding.shape(0) == shape.rows(), "the embedding has the wrong number of rows");
    require(heads.size() == shape.heads_size(), "the heads do not fit the embedding");
    const std::size_t size = boards.shape(0);
    if (targets.size() != size || predictions.size() != size)
        throw nb::value_error("the arrays differ in length");
    // A copy, which no other thread can change after it has been checked.
    std::vector<Sample> samples(size);
    for (std::size_t i = 0; i < size; ++i) {
        samples[i] = {checked_board(boards(i, 0), boards(i, 1)), targets(i)};
    }
    const nb::gil_scoped_release released;
    std::make_unique<Fitter>(shape, embedding.data(), heads.data(), rounded)
        ->learn(samples, embedding_rate, head_rate, predictions.data());
}

}  // namespace

void bind_learning(nb::module_& m) {
    m.attr("ROWS_PER_TURN") = ROWS_PER_TURN;
    m.attr("TURNS") = TURNS;
    m.attr("HEADS") = HEADS;
    m.attr("BLOCK") = BLOCK;
    m.attr("BANK") = BANK;
    m.attr("MAX_CHANNELS") = MAX_CHANNELS;
    m.attr("MAX_UNITS") = MAX_UNITS;
    m.attr("UNIT_LIMIT") = UNIT_LIMIT;
    m.attr("OUTPUT_DISCS") = OUTPUT_DISCS;
    m.attr("ERROR_LIMIT") = ERROR_LIMIT;
    m.attr("HEAD_ONE") = 1 << HEAD_BITS;
    nb::class_<Network, Evaluation>(m, "Network")
        .def("__init__", &create_network, nb::arg(), nb::arg(), nb::arg(), nb::arg());
    m.def("table_layout", &table_layout, nb::arg());
    m.def("select_rows", &select_rows, nb::arg(), nb::arg(), nb::arg().noconvert());
    m.def("fit", &fit, nb::arg().noconvert(), nb::arg().noconvert(), nb::arg(), nb::arg(),
          nb::arg(), nb::arg(), nb::arg(), nb::arg().noconvert());
}

}  // namespace outflank

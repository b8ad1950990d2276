// The kernel as a WebAssembly module, which outflank/kernel/_wasm.py calls through
// js/site/kernel.js.
//
// Every argument and result is a 64-bit word, and anything longer goes through `buffer`. An
// instance of the module holds one evaluation and one searcher at most: a search can then be
// suspended on the instance's own stack, and its memory is given back when it is dropped.
#include <cstring>
#include <optional>

#include "../network.hpp"
#include "../replay.hpp"
#include "../small_searcher.hpp"

#define EXPORT(name) [[clang::export_name(#name)]] Word export_##name

// It suspends the search until Python has had its turn, and answers whether to stop.
[[clang::import_module("host"), clang::import_name("should_stop")]] int should_stop();

namespace outflank {

using Word = std::uint64_t;

namespace {

std::vector<std::uint8_t> buffer;
std::unique_ptr<Evaluation> evaluation;
std::optional<Searcher> searcher;
std::optional<SmallSearcher> small_searcher;

// Puts these one after another in the buffer, and returns its size.
Word answer(const auto&... items) {
    buffer.resize((sizeof items + ...));
    std::uint8_t* end = buffer.data();
    ((std::memcpy(end, &items, sizeof items), end += sizeof items), ...);
    return buffer.size();
}

Word append(std::span<const std::uint8_t> bytes) {
    buffer.insert(buffer.end(), bytes.begin(), bytes.end());
    return buffer.size();
}

template <class T>
T given() {
    T value;
    std::memcpy(&value, buffer.data(), sizeof value);
    return value;
}

Grid grid_of(Word size) { return Grid(static_cast<int>(size)); }

}  // namespace

EXPORT(address)() { return reinterpret_cast<std::uintptr_t>(buffer.data()); }

EXPORT(resize)(Word size) {
    buffer.resize(size);
    return size;
}

EXPORT(constants)() {
    return answer(DISC, SIGMA, int{FULL_WIDTH}, BLOCK, BANK, MAX_CHANNELS, MAX_UNITS);
}

EXPORT(moves)(Word mover, Word opponent, Word size) {
    return grid_of(size).moves({mover, opponent});
}

EXPORT(flips)(Word mover, Word opponent, Word square) {
    return flips(mover, opponent, static_cast<Square>(square));
}

EXPORT(final_margin)(Word mover, Word opponent, Word size) {
    return answer(grid_of(size).final_margin({mover, opponent}));
}

// The buffer holds the moves.
EXPORT(replay)(Word mover, Word opponent, Word size) {
    const Replay game = replay({mover, opponent}, buffer, grid_of(size));
    answer(game.board, Word{game.accepted});
    return append(game.plies);
}

EXPORT(features)(Word mover, Word opponent, Word size) {
    return answer(features({mover, opponent}, grid_of(size)));
}

EXPORT(risky_squares)(Word empty, Word size) { return risky_squares(empty, grid_of(size)); }

EXPORT(first_region)(Word squares) { return first_region(squares); }

// The buffer holds ProbCut's table and then the parameters. Returns whether their size is right.
EXPORT(load_network)(Word channels, Word units) {
    const NetworkShape shape{static_cast<int>(channels), static_cast<int>(units)};
    const std::size_t heads_at = sizeof(Predictions) + shape.embedding_bytes();
    if (buffer.size() != heads_at + shape.heads_size() * sizeof(std::int16_t)) return false;
    evaluation = std::make_unique<Network>(
        shape, reinterpret_cast<const std::int8_t*>(&buffer[sizeof(Predictions)]),
        reinterpret_cast<const std::int16_t*>(&buffer[heads_at]), given<Predictions>());
    return true;
}

// For these two, the buffer holds the weights.
EXPORT(load_heuristic)() {
    evaluation = std::make_unique<Heuristic>(given<Heuristic::Weights>());
    return true;
}

EXPORT(create_small_searcher)(Word size, Word megabytes) {
    small_searcher.emplace(given<Heuristic::Weights>(), grid_of(size), megabytes);
    return true;
}

EXPORT(create_searcher)(Word megabytes) {
    searcher.emplace(*evaluation, megabytes, 1);
    return true;
}

EXPORT(selective)() { return evaluation->selective(); }

EXPORT(evaluate)(Word mover, Word opponent) { return answer((*evaluation)({mover, opponent})); }

EXPORT(forget)() {
    searcher ? searcher->forget() : small_searcher->forget();
    return true;
}

EXPORT(age)() {
    searcher ? searcher->age() : small_searcher->age();
    return true;
}

// The size of the answer that `search` has left in the buffer.
EXPORT(answer_size)() { return buffer.size(); }

EXPORT(search)
(Word mover, Word opponent, Word depth, Word alpha, Word beta, Word confidence, Word reduce,
 Word microseconds, Word nodes) {
    const Query query{{mover, opponent},
                      static_cast<int>(depth),
                      static_cast<Score>(alpha),
                      static_cast<Score>(beta),
                      static_cast<Confidence>(confidence),
                      reduce != 0};
    const Budget budget{microseconds * 1e-6, nodes, should_stop};
    const Answer found =
        searcher ? searcher->search(query, budget) : small_searcher->search(query, budget);
    answer(found.nodes, found.score, found.finished);
    return append(std::span(found.line.moves).first(found.line.length));
}

}  // namespace outflank

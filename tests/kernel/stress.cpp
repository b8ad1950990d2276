// Searches on many threads, stopped at random moments, for the sanitizers to watch.
//
// A stopped search must leave nothing wrong in the tables: the search that follows it, on the same
// searcher, has to reach the score that one thread does.
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <random>

#include "network.hpp"
#include "small_searcher.hpp"

using namespace outflank;

namespace {

constexpr int ROUNDS = 6;
constexpr int STOPS = 4;  // Before each search that is left to finish.
constexpr Confidence SELECTIVE = SIGMA;

using Random = std::mt19937_64;

int between(Random& random, int low, int high) {
    return low + static_cast<int>(random() % (high - low + 1));
}

Board random_board(Random& random, int empties, Grid grid) {
    for (;;) {
        Board board = grid.start();
        while (grid.empties(board) > empties && !grid.is_over(board)) {
            if (grid.must_pass(board)) board = board.passed();
            Bitboard moves = grid.moves(board);
            for (int skipped = between(random, 1, count(moves)); --skipped;) pop_square(moves);
            board = board.after(first_square(moves));
        }
        if (grid.empties(board) == empties) return board;
    }
}

Heuristic::Weights random_weights(Random& random) {
    Heuristic::Weights weights;
    for (auto& weight : weights[0]) weight = between(random, -DISC, DISC);
    weights.fill(weights[0]);
    return weights;
}

// With `largest` at its limit, the weights are the likeliest to overflow a sum.
std::unique_ptr<Evaluation> random_network(Random& random, NetworkShape shape, int largest) {
    std::vector<std::int8_t> embedding(shape.embedding_bytes());
    for (auto& weight : embedding) weight = static_cast<std::int8_t>(random());
    std::vector<std::int16_t> heads(shape.heads_size());
    for (auto& weight : heads) weight = between(random, -largest, largest);
    Predictions predictions{};
    for (auto& by_depth : predictions)
        for (int depth = 3; depth <= 64; ++depth)
            by_depth[depth] = {static_cast<std::uint16_t>(depth / 4), 4 * DISC};
    return std::make_unique<Network>(shape, embedding.data(), heads.data(), predictions);
}

Budget unlimited() {
    return {std::numeric_limits<double>::infinity(), ~std::uint64_t{0}, [] { return false; }};
}

// Runs out by nodes, by the clock or by request, somewhere within a search of this many nodes.
Budget short_of(Random& random, std::uint64_t nodes) {
    Budget budget = unlimited();
    switch (random() % 3) {
        case 0:
            budget.nodes = random() % (nodes / 2 + 1);
            break;
        case 1:
            budget.seconds = between(random, 0, 10'000) * 1e-6;
            break;
        default:
            budget.should_stop = [] { return true; };
    }
    return budget;
}

// The mover's margin at the end of a line, or UNBOUNDED unless that is legal and ends the game.
Score play_out(Board board, const Line& line, Grid grid) {
    for (int i = 0; i < line.length; ++i) {
        const Square move = line.moves[i];
        if (move == PASS ? !grid.must_pass(board) : !(grid.moves(board) & bit(move)))
            return UNBOUNDED;
        board = move == PASS ? board.passed() : board.after(move);
    }
    if (!grid.is_over(board)) return UNBOUNDED;
    return (line.length % 2 ? -DISC : DISC) * grid.final_margin(board);
}

struct Tally {
    int stopped = 0, agreed = 0, failed = 0;
};

// `create` makes a searcher for this grid, from a number of threads.
void stress(Random& random, const auto& create, Grid grid, int empties, int depth, Tally& tally) {
    const Board board = random_board(random, empties, grid);
    const bool solving = depth == empties;
    const Query query{board, depth, -UNBOUNDED, UNBOUNDED, FULL_WIDTH};
    const Answer expected = create(1).search(query, unlimited());

    auto searcher = create(between(random, 2, 6));
    for (int stop = 0; stop < STOPS; ++stop) {
        Query attempt = query;
        if (stop % 2) attempt.confidence = SELECTIVE, attempt.reduce = true;
        tally.stopped += !searcher.search(attempt, short_of(random, expected.nodes)).finished;
    }
    const Answer answer = searcher.search(query, unlimited());
    if (answer.finished && answer.score == expected.score &&
        (!solving || play_out(board, answer.line, grid) == answer.score)) {
        ++tally.agreed;
        return;
    }
    ++tally.failed;
    std::printf("%016llx %016llx at depth %d: %d or its line is wrong; one thread says %d\n",
                static_cast<unsigned long long>(board.mover),
                static_cast<unsigned long long>(board.opponent), depth, answer.score,
                expected.score);
}

}  // namespace

int main(int argc, char** argv) {
    Random random(argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 0);
    const std::unique_ptr<Evaluation> evaluations[] = {
        std::make_unique<Heuristic>(random_weights(random)),
        random_network(random, {BLOCK, BANK}, 200),
        random_network(random, {MAX_CHANNELS, MAX_UNITS}, 32767)};
    Tally tally;
    for (int round = 0; round < ROUNDS; ++round) {
        const Evaluation& evaluation = *evaluations[round % std::size(evaluations)];
        const auto full = [&](int threads) { return Searcher(evaluation, 1, threads); };
        // Deep enough for nodes to be shared below the root, and so for helpers to be cut off.
        stress(random, full, Grid(8), round % 2 ? 54 : 18, 7, tally);
        stress(random, full, Grid(8), 16, 16, tally);

        const Grid grid(round % 2 ? 4 : 6);
        const auto small = [&, weights = random_weights(random)](int) {
            return SmallSearcher(weights, grid, 1);
        };
        const int empties = std::min(grid.cells() - 4, 14);
        stress(random, small, grid, grid.cells() - 6, 6, tally);
        stress(random, small, grid, empties, empties, tally);
    }
    std::printf("%d searches were stopped; %d agreed with one thread and %d did not\n",
                tally.stopped, tally.agreed, tally.failed);
    return tally.failed || !tally.stopped;
}

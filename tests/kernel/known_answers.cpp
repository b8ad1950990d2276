// Checks the kernel against published figures, without Python, so that it can be cross-compiled.
//
// known_answers WEIGHTS [PROBLEMS.obf]
#include <cstdio>
#include <cstring>
#include <fstream>
#include <limits>
#include <string>

#include "grid.hpp"
#include "network.hpp"
#include "searcher.hpp"

using namespace outflank;

namespace {

// From the start, by plies. A pass counts as one.
constexpr std::uint64_t MOVE_PATHS[] = {1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288};
constexpr int WEIGHTS_HEADER_BYTES = 24;

std::uint64_t count_paths(Board board, int plies) {
    if (plies == 0) return 1;
    if (board.must_pass()) return count_paths(board.passed(), plies - 1);
    std::uint64_t paths = 0;
    for (Bitboard moves = board.moves(); moves;)
        paths += count_paths(board.after(pop_square(moves)), plies - 1);
    return paths;
}

std::unique_ptr<Network> load_network(const char* path) {
    std::ifstream file(path, std::ios::binary);
    const auto read = [&](auto& values) {
        file.read(reinterpret_cast<char*>(values.data()), values.size() * sizeof values[0]);
    };
    std::array<std::uint16_t, 2> sizes{};
    Predictions predictions;
    file.ignore(WEIGHTS_HEADER_BYTES);
    read(sizes), read(predictions);
    const NetworkShape shape{sizes[0], sizes[1]};
    std::vector<std::int8_t> embedding(shape.embedding_bytes());
    std::vector<std::int16_t> heads(shape.heads_size());
    read(embedding), read(heads);
    if (!file) return nullptr;
    return std::make_unique<Network>(shape, embedding.data(), heads.data(), predictions);
}

// A problem is `<cells> X; G8:+18; H1:+12;`, with its best answer first.
bool solves(Searcher& searcher, const std::string& problem) {
    Board board{};
    for (Square square = 0; square < 64; ++square)
        if (problem[square] != '-')
            (problem[square] == problem[65] ? board.mover : board.opponent) |= bit(square);
    searcher.forget();
    const Answer answer = searcher.search(
        {board, board.empties(), -UNBOUNDED, UNBOUNDED, FULL_WIDTH},
        {std::numeric_limits<double>::infinity(), ~std::uint64_t{0}, [] { return false; }});

    const Square move = answer.line.moves[0];
    char found[16];
    std::snprintf(found, sizeof found, "%c%d:%+d;", 'A' + move % 8, 1 + move / 8,
                  answer.score / DISC);
    const int best = std::stoi(problem.substr(problem.find(':') + 1));
    return answer.score == best * DISC && problem.find(found) != std::string::npos;
}

}  // namespace

int main(int argc, char** argv) {
    int passed = 0, failed = 0;
    const auto note = [&](bool is_right, const std::string& what) {
        ++(is_right ? passed : failed);
        if (!is_right) std::printf("wrong: %s\n", what.c_str());
    };
    for (int plies = 1; plies < static_cast<int>(std::size(MOVE_PATHS)); ++plies)
        note(count_paths(Grid(8).start(), plies) == MOVE_PATHS[plies],
             std::to_string(plies) + " plies");
    std::printf("%d move counts are right\n", passed);

    const auto network = argc > 1 ? load_network(argv[1]) : nullptr;
    if (!network) return std::puts("the weights cannot be read"), 1;
    if (argc > 2) {
        // More threads than one try the locks on this processor's memory model.
        for (const int threads : {1, 3}) {
            Searcher searcher(*network, 16, threads);
            std::ifstream problems(argv[2]);
            passed = 0;
            for (std::string problem; std::getline(problems, problem);)
                if (problem.size() > 66) note(solves(searcher, problem), problem);
            std::printf("%d problems are right on %d thread(s)\n", passed, threads);
            failed += !passed;
        }
    }
    return failed != 0;
}

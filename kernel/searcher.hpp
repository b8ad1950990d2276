// Runs searches: owns the table and the threads, and keeps them within a budget.
//
// Threads divide the tree by "young brothers wait". Once a large node's likeliest moves have failed
// to cut it, the node is offered to the others; an idle thread joins the largest offer. The thread
// that made the offer keeps searching, and while it waits for its helpers it helps them in turn.
#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "node.hpp"
#include "table.hpp"

namespace outflank {

class Worker;

struct Query {
    Board board;
    int depth;  // In discs placed. As many as there are empty squares means to the end.
    Score alpha, beta;
    Confidence confidence;
    bool reduce = false;  // Whether, short of the end, lines may go less deep or deeper than asked.
};

// Asking takes Python's global lock, so it is done just often enough to feel instant.
constexpr auto ASKING_INTERVAL = std::chrono::milliseconds(20);

struct Budget {
    double seconds;
    std::uint64_t nodes;
    // Asked now and then, on the calling thread only.
    std::function<bool()> should_stop;
};

struct Answer {
    Score score;  // A bound if it is not strictly between alpha and beta.
    Line line;    // Empty if no move beat alpha.
    std::uint64_t nodes;
    bool finished;  // If not, `score` and `line` are the best of the moves that were.
};

class Searcher {
public:
    Searcher(const Evaluation& evaluation, std::size_t table_megabytes, int threads);
    ~Searcher();

    // One call at a time, of any of these.
    Answer search(const Query& query, const Budget& budget);
    void forget();
    // Keeps what the table knows, but lets all that is new take its place.
    void age();

private:
    friend class Worker;
    using Clock = std::chrono::steady_clock;

    void check_budget(std::uint64_t new_nodes, bool on_calling_thread);

    const Evaluation& evaluation_;
    Table table_;
    std::vector<std::unique_ptr<Worker>> workers_;

    const Budget* budget_ = nullptr;
    Confidence confidence_ = FULL_WIDTH;
    bool reduces_ = false;
    Clock::time_point started_, last_asked_;
    std::atomic<std::uint64_t> nodes_{0};
    alignas(64) std::atomic<bool> stopped_{false};
};

}  // namespace outflank

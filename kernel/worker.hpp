// One thread's principal variation search.
//
// The same routine serves the midgame and the upper levels of a solve: a search is a solve when
// its depth equals the number of empty squares. A pass costs no depth, so that holds all the way
// down. Scores are fail-soft.
#pragma once

#include "endgame.hpp"
#include "history.hpp"
#include "offers.hpp"
#include "searcher.hpp"

namespace outflank {

class Worker {
public:
    Worker(Searcher& searcher, bool on_calling_thread)
        : searcher_(searcher), on_calling_thread_(on_calling_thread) {}

    // Off the principal variation, beta is alpha + 1 and `line` is null. The result means nothing
    // if the search was interrupted.
    template <bool Principal>
    Score search(Board board, int depth, Score alpha, Score beta, Line* line);

    void help_until_stopped();
    void forget() { endgame_.clear(), history_ = {}; }
    std::uint64_t take_node_count() { return std::exchange(endgame_.nodes, 0); }

    static bool is_worth_sharing(int depth, int empties);

private:
    Score probe(Board board, int depth, Score alpha) {
        return search<false>(board, depth, alpha, alpha + 1, nullptr);
    }

    template <bool Principal>
    Score search_after_pass(Board board, int depth, Score alpha, Score beta, Line* line);
    template <bool Principal>
    bool search_next_move(Node& node);
    int reduction(const Node& node, const Candidate& move, int rank) const;
    bool gives_up(const Node& node, Board board);
    bool may_soon_cut(const Node& node, Board board);
    void search_remaining_moves(Node& node);
    void search_with_helpers(Node& node);
    void help_once(const Node* ancestor);

    Score evaluate(Board board);
    std::optional<Score> probable_bound(Board board, int depth, Score alpha);
    std::optional<Score> bound_from_children(Node& node);
    void order_moves(Node& node, int empties);
    void order_by_ease(Node& node);
    bool interrupted() const;

    Offers offers_;
    Searcher& searcher_;
    const bool on_calling_thread_;
    const Node* shared_node_ = nullptr;  // The innermost shared node that this thread works under.
    History history_;
    EndgameSolver endgame_;  // Its node count is the whole thread's.

    // Ordering, ProbCut and the next iteration all ask again about the same positions.
    struct Evaluated {
        Board board{1, 1};  // No position.
        Score score;
    };
    static constexpr int CACHE_BITS = 13;
    std::vector<Evaluated> evaluated_ = std::vector<Evaluated>(1 << CACHE_BITS);
};

}  // namespace outflank

#include "worker.hpp"

#include <cmath>

#include "ease.hpp"

namespace outflank {
namespace {

// A number with one value in the midgame and another in a solve.
struct Setting {
    int midgame, solving;

    int at(int depth, int empties) const { return depth == empties ? solving : midgame; }
    bool reached(int depth, int empties) const { return depth >= at(depth, empties); }
};

// The least depth at which each technique pays.
constexpr Setting USE_TABLE{2, 2};
constexpr Setting PROBE_CHILDREN{5, 14};
constexpr Setting EVALUATE_MOVES{4, 14};
constexpr Setting SHARE{7, 14};
// From this depth, every third one adds a ply to the search that orders the moves.
constexpr Setting ORDER_BY_SEARCH{10, 17};
// From this many empty squares, a solve orders by `ease` off its principal variation, among the
// moves whose promise is within this of the best.
constexpr int EASE_EMPTIES = 16;
constexpr Score EASE_RANGE = 5 * DISC;
// This far below alpha every move is likely to be searched, so that their order hardly matters.
constexpr Setting HOPELESS{0, 8 * DISC};
// In sixteenths, what `cheap_promise` counts beside the evaluation. A solve wants small subtrees
// as much as good moves.
constexpr Setting CHEAP_PROMISE_SHARE{2, 22};

// In plies, as [depth][moves tried before].
const auto REDUCTIONS = [] {
    std::array<std::array<std::uint8_t, 64>, 65> plies{};
    for (int depth = 3; depth <= 64; ++depth)
        for (int rank = 1; rank < 64; ++rank)
            plies[depth][rank] = static_cast<std::uint8_t>(
                std::min(0.4 * std::log2(rank) * std::log2(depth), depth - 2.0));
    return plies;
}();

// A search that reduces also goes a ply deeper where there are this many moves or fewer. And at its
// last ply, it gives up after this many if the position looks no better than alpha.
constexpr int FEW_MOVES = 2;

// Where the position looks better than alpha, one of the first few moves is likely to cut, and
// would waste the helpers' work.
constexpr int MOVES_BEFORE_SHARING = 3;

constexpr std::uint64_t NODES_BETWEEN_CHECKS = 1024;

// Rounds down, so that a margin is above the result exactly if it is above the score.
constexpr int whole_discs(Score score) { return (score + 2 * WIPE_OUT) / DISC - 128; }

bool settles(const Entry& entry, int depth, Confidence confidence) {
    return entry.depth >= depth && entry.confidence >= confidence;
}

}  // namespace

bool Worker::is_worth_sharing(int depth, int empties) { return SHARE.reached(depth, empties); }

bool Worker::interrupted() const {
    return searcher_.stopped_.load(std::memory_order_acquire) ||
           (shared_node_ && shared_node_->abandoned());
}

template <bool Principal>
Score Worker::search(Board board, int depth, Score alpha, Score beta, Line* line) {
    const int empties = board.empties();
    const bool solving = depth == empties;
    if (!Principal && solving && empties <= EndgameSolver::MAX_EMPTIES)
        return DISC * endgame_.solve(board, whole_discs(alpha));
    ++endgame_.nodes;
    if (depth == 0) return solving ? DISC * board.final_margin() : evaluate(board);
    if (endgame_.nodes >= NODES_BETWEEN_CHECKS)
        searcher_.check_budget(take_node_count(), on_calling_thread_);

    Bitboard squares = board.moves();
    if (!squares) return search_after_pass<Principal>(board, depth, alpha, beta, line);

    // The principal variation takes no cut-offs, so that its line always reaches the horizon.
    Table& table = searcher_.table_;
    const bool use_table = USE_TABLE.reached(depth, empties);
    const auto entry = use_table ? table.find(board) : std::nullopt;
    if (!Principal && entry && settles(*entry, depth, searcher_.confidence_)) {
        if (entry->lower >= beta) return entry->lower;
        if (entry->upper <= alpha) return entry->upper;
    }
    if (!Principal && solving) {
        const Score ceiling = DISC * stability_ceiling(board, whole_discs(alpha), empties);
        if (ceiling <= alpha) return ceiling;
    }
    if (!Principal && searcher_.confidence_ != FULL_WIDTH)
        if (const auto bound = probable_bound(board, depth, alpha)) return *bound;

    if (searcher_.reduces_ && count(squares) <= FEW_MOVES && depth + 1 < empties) ++depth;

    // The table's move usually cuts, which spares generating and ordering the others. But a midgame
    // search chose its move with no thought of how large the proof would be.
    Node node(depth, alpha, beta, line);
    if (entry && entry->move != NO_MOVE && (Principal || !solving || entry->depth == empties)) {
        squares ^= bit(entry->move);
        node.moves.add({board.after(entry->move), entry->move, 0});
        search_next_move<Principal>(node);
    }
    if (node.best < beta && squares && !interrupted()) {
        while (squares) {
            Candidate move = candidate(board, pop_square(squares));
            if (USE_TABLE.reached(depth - 1, empties - 1)) table.prefetch(move.after);
            if (!solving) move.promise += history_.promise(empties, move.square);
            node.moves.add(move);
        }
        if (!Principal && PROBE_CHILDREN.reached(depth, empties))
            if (const auto bound = bound_from_children(node)) return *bound;
        if (EVALUATE_MOVES.reached(depth, empties) &&
            (Principal || evaluate(board) > alpha - HOPELESS.at(depth, empties)))
            order_moves(node, empties);

        if (node.best == -UNBOUNDED) search_next_move<Principal>(node);
        if (searcher_.workers_.size() > 1 && SHARE.reached(depth, empties)) {
            while (may_soon_cut(node, board) && search_next_move<Principal>(node));
            if (node.best < beta) search_with_helpers(node);
        } else {
            while (!gives_up(node, board) && search_next_move<Principal>(node));
        }
    }
    if (!solving && node.best >= beta)
        history_.note_cut(empties, depth, node.moves.taken(), node.best_move);

    if (use_table && !interrupted()) {
        // The last squares are never pruned on a guess, so a surer pass can use what they showed.
        const bool exact = solving && empties - 1 <= EndgameSolver::MAX_EMPTIES;
        table.store({board, static_cast<std::int16_t>(node.best > alpha ? node.best : -WIPE_OUT),
                     static_cast<std::int16_t>(node.best < beta ? node.best : WIPE_OUT),
                     static_cast<std::uint8_t>(depth), exact ? FULL_WIDTH : searcher_.confidence_,
                     static_cast<std::uint8_t>(node.best_move)});
    }
    return node.best;
}

template Score Worker::search<true>(Board, int, Score, Score, Line*);

template <bool Principal>
Score Worker::search_after_pass(Board board, int depth, Score alpha, Score beta, Line* line) {
    if (!board.passed().moves()) return DISC * board.final_margin();
    Line rest;
    const Score score =
        -search<Principal>(board.passed(), depth, -beta, -alpha, Principal ? &rest : nullptr);
    if (Principal && score > alpha && !interrupted()) line->assign(PASS, rest);
    return score;
}

// Returns whether there may be more to do.
template <bool Principal>
bool Worker::search_next_move(Node& node) {
    // Only the owner searches the first move, before the node is shared.
    const bool first = !node.shared && node.best == -UNBOUNDED;
    const auto [move, rank, alpha] = node.take_move();
    if (!move) return false;
    Line rest;
    Score score = alpha + 1;
    if (const int plies = reduction(node, *move, rank))
        score = -probe(move->after, node.depth - 1 - plies, -alpha - 1);
    if ((!Principal || !first) && score > alpha)
        score = -probe(move->after, node.depth - 1, -alpha - 1);
    if (Principal && (first || (alpha < score && score < node.beta)))
        score = -search<true>(move->after, node.depth - 1, -node.beta, -alpha, &rest);
    if (interrupted()) return false;
    node.report(move->square, score, rest);
    return true;
}

// Late move reductions: a move far down the order gets its full depth only if it does well with
// less.
int Worker::reduction(const Node& node, const Candidate& move, int rank) const {
    const bool solving = node.depth > move.after.empties();
    return searcher_.reduces_ && !solving ? REDUCTIONS[node.depth][rank] : 0;
}

bool Worker::gives_up(const Node& node, Board board) {
    return searcher_.reduces_ && node.depth == 1 && !node.line &&
           node.moves.taken().size() >= FEW_MOVES && evaluate(board) < node.alpha;
}

bool Worker::may_soon_cut(const Node& node, Board board) {
    return node.moves.taken().size() < MOVES_BEFORE_SHARING && evaluate(board) > node.alpha;
}

Score Worker::evaluate(Board board) {
    Evaluated& cached = evaluated_[board.hash() >> (64 - CACHE_BITS)];
    if (cached.board != board) cached = {board, searcher_.evaluation_(board)};
    return cached.score;
}

// Multi-ProbCut: a shallow search that clears alpha by enough stands in for the deep one. The
// static value says on which side to try, and in the midgame is enough if it is twice as far off.
std::optional<Score> Worker::probable_bound(Board board, int depth, Score alpha) {
    const int empties = board.empties();
    const auto [shallow, deviation] = searcher_.evaluation_.predictions[empties][depth];
    if (!deviation) return std::nullopt;
    const Score margin = deviation * searcher_.confidence_ / SIGMA, guess = evaluate(board);
    // A search to the end reports only margins that a game can have.
    const Score step = depth == empties ? 2 * DISC : 1;
    const Score below = (alpha + 2 * WIPE_OUT) / step * step - 2 * WIPE_OUT;
    if (depth < empties && std::abs(guess - alpha) > 2 * margin)
        return guess > alpha ? below + step : below;
    if (guess > alpha + margin / 2 && alpha + margin < WIPE_OUT &&
        probe(board, shallow, alpha + margin) > alpha + margin)
        return below + step;
    if (guess <= alpha - margin / 2 && alpha - margin > -WIPE_OUT &&
        probe(board, shallow, alpha - margin) <= alpha - margin)
        return below;
    return std::nullopt;
}

// Enhanced transposition cut-off: a child that the table already refutes ends the node.
std::optional<Score> Worker::bound_from_children(Node& node) {
    for (const Candidate& move : node.moves) {
        const auto entry = searcher_.table_.find(move.after);
        if (entry && settles(*entry, node.depth - 1, searcher_.confidence_) &&
            -entry->upper >= node.beta)
            return -entry->upper;
    }
    return std::nullopt;
}

void Worker::order_moves(Node& node, int empties) {
    const bool by_ease = node.depth == empties && empties >= EASE_EMPTIES && !node.line;
    const int depth =
        by_ease ? 0 : std::max(0, (node.depth - ORDER_BY_SEARCH.at(node.depth, empties)) / 3);
    const int cheap_share = CHEAP_PROMISE_SHARE.at(node.depth, empties);
    for (Candidate& move : node.moves) {
        Line unused;
        move.promise = move.promise * cheap_share / 16 -
                       search<true>(move.after, depth, -UNBOUNDED, UNBOUNDED, &unused);
    }
    if (by_ease) order_by_ease(node);
}

void Worker::order_by_ease(Node& node) {
    Score best = std::numeric_limits<Score>::min();
    for (const Candidate& move : node.moves) best = std::max(best, move.promise);
    const auto contends = [&](const Candidate& move) { return move.promise >= best - EASE_RANGE; };
    if (std::count_if(node.moves.begin(), node.moves.end(), contends) == 1) return;
    const auto counted = [&](Board board) { return ++endgame_.nodes, evaluate(board); };
    constexpr Score ahead_of_the_rest = 8 * WIPE_OUT;
    for (Candidate& move : node.moves)
        if (contends(move)) move.promise = ahead_of_the_rest + ease(move.after, counted);
}

void Worker::search_remaining_moves(Node& node) {
    const Node* outer = std::exchange(shared_node_, &node);
    while (node.line ? search_next_move<true>(node) : search_next_move<false>(node));
    shared_node_ = outer;
}

void Worker::search_with_helpers(Node& node) {
    node.shared = true;
    node.shared_ancestor = shared_node_;
    Offer& offer = offers_.push(node);
    search_remaining_moves(node);
    offer.depth.store(0, std::memory_order_relaxed);
    offer.node = nullptr;
    // Work elsewhere in the tree could keep this thread from its own node for a long time.
    while (offer.helpers > 0) help_once(&node);
    offers_.pop();
}

// Joins the largest offer that it can, below `ancestor` unless that is null.
void Worker::help_once(const Node* ancestor) {
    Offer* largest = nullptr;
    Node* node = nullptr;
    for (const auto& worker : searcher_.workers_) {
        for (Offer& offer : worker->offers_.all()) {
            const int depth = offer.depth.load(std::memory_order_relaxed);
            if (depth <= (node ? node->depth : 0) || (ancestor && depth >= ancestor->depth))
                continue;
            if (Node* found = offer.join(ancestor)) {
                if (largest) largest->leave();
                largest = &offer, node = found;
            }
        }
    }
    if (node) {
        search_remaining_moves(*node);
        largest->depth.store(0, std::memory_order_relaxed);
        largest->leave();
    } else {
        if (on_calling_thread_) searcher_.check_budget(0, true);
        yield_thread();
    }
}

void Worker::help_until_stopped() {
    while (!searcher_.stopped_) help_once(nullptr);
}

}  // namespace outflank

// The kernel as Python sees it; _portable.pyi documents each call. Every argument is checked here,
// so that the code behind can trust its input.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include "cpu.hpp"
#include "heuristic.hpp"
#include "replay.hpp"
#include "searcher.hpp"

namespace nb = nanobind;

namespace outflank {
void bind_batch(nb::module_& m);
void bind_learning(nb::module_& m);
void bind_position(nb::module_& m);
}  // namespace outflank

using namespace outflank;

namespace {

void require(bool condition, const char* message) {
    if (!condition) throw nb::value_error(message);
}

Board checked_board(Bitboard mover, Bitboard opponent) {
    require(!(mover & opponent), "the bitboards overlap");
    return {mover, opponent};
}

// Picking from ready-made Python objects is several times faster than creating them.
nb::list pick(Bitboard squares, const nb::tuple& by_square) {
    require(by_square.size() > PASS, "expected an item for each square and one for the pass");
    nb::list picked;
    while (squares) picked.append(by_square[pop_square(squares)]);
    return picked;
}

void bind_rules(nb::module_& m) {
    m.def("pick", &pick);
    m.def("moves",
          [](Bitboard mover, Bitboard opponent) { return checked_board(mover, opponent).moves(); });
    m.def("legal_moves", [](Bitboard mover, Bitboard opponent, const nb::tuple& by_square) {
        const Board board = checked_board(mover, opponent);
        nb::list moves = pick(board.moves(), by_square);
        if (board.must_pass()) moves.append(by_square[PASS]);
        return moves;
    });
    m.def("play",
          [](Bitboard mover, Bitboard opponent,
             unsigned move) -> std::optional<std::pair<Bitboard, Bitboard>> {
              const Board board = checked_board(mover, opponent);
              if (move == PASS && board.must_pass()) return std::pair{opponent, mover};
              if (move >= PASS || !(board.moves() & bit(move))) return std::nullopt;
              const Board next = board.after(move);
              return std::pair{next.mover, next.opponent};
          });
    m.def("replay", [](Bitboard mover, Bitboard opponent, const nb::bytes& moves) {
        const Replay game = replay(checked_board(mover, opponent),
                                   {static_cast<const std::uint8_t*>(moves.data()), moves.size()});
        return nb::make_tuple(game.board.mover, game.board.opponent,
                              nb::bytes(game.plies.data(), game.plies.size()), game.accepted);
    });
}

void bind_strategy(nb::module_& m) {
    m.def("features", [](Bitboard mover, Bitboard opponent) {
        return features(checked_board(mover, opponent));
    });
    m.def("risky_squares", &risky_squares);
    m.def("first_region", &first_region);
}

void bind_evaluations(nb::module_& m) {
    m.attr("DISC") = DISC;
    nb::class_<Evaluation>(m, "Evaluation")
        .def("__call__", [](const Evaluation& evaluation, Bitboard mover, Bitboard opponent) {
            return evaluation(checked_board(mover, opponent));
        });
    nb::class_<Heuristic, Evaluation>(m, "Heuristic").def(nb::init<const Heuristic::Weights&>());
}

// A searcher that refuses a second call while Python's lock is released for the first.
struct GuardedSearcher : Searcher {
    using Searcher::Searcher;

    auto claim() {
        if (busy) throw std::runtime_error("this engine is already searching");
        busy = true;
        return std::unique_ptr<bool, void (*)(bool*)>(&busy, [](bool* flag) { *flag = false; });
    }

    bool busy = false;  // Guarded by Python's lock.
};

nb::tuple search(GuardedSearcher& searcher, Bitboard mover, Bitboard opponent, int depth,
                 Score alpha, Score beta, Confidence confidence, double seconds,
                 std::uint64_t nodes, const nb::callable& should_stop) {
    require(depth >= 0, "the depth is negative");
    require(-UNBOUNDED <= alpha && alpha < beta && beta <= UNBOUNDED, "the window is not valid");
    const Query query{checked_board(mover, opponent), depth, alpha, beta, confidence};
    const auto claim = searcher.claim();

    // An exception, such as Ctrl-C's, must wait until the threads have stopped.
    std::exception_ptr failure;
    const auto ask = [&] {
        const nb::gil_scoped_acquire python;
        try {
            if (PyErr_CheckSignals()) throw nb::python_error();
            return nb::cast<bool>(should_stop());
        } catch (const std::exception&) {
            failure = std::current_exception();
            return true;
        }
    };
    const Answer answer = [&] {
        const nb::gil_scoped_release released;
        return searcher.search(query, {seconds, nodes, ask});
    }();
    if (failure) std::rethrow_exception(failure);
    return nb::make_tuple(answer.score, nb::bytes(answer.line.moves.data(), answer.line.length),
                          answer.nodes, answer.finished);
}

void bind_search(nb::module_& m) {
    constexpr std::size_t max_megabytes = 1 << 17;
    constexpr int max_threads = 256;
    m.attr("MAX_MEGABYTES") = max_megabytes;
    m.attr("MAX_THREADS") = max_threads;
    m.attr("SIGMA") = SIGMA;
    m.attr("FULL_WIDTH") = FULL_WIDTH;
    nb::class_<GuardedSearcher>(m, "Searcher")
        .def(
            "__init__",
            [](GuardedSearcher* self, const Evaluation& evaluation, std::size_t megabytes,
               int threads) {
                require(1 <= megabytes && megabytes <= max_megabytes, "bad table size");
                require(1 <= threads && threads <= max_threads, "bad number of threads");
                new (self) GuardedSearcher(evaluation, megabytes, threads);
            },
            nb::keep_alive<1, 2>())
        .def("search", &search)
        .def("forget", [](GuardedSearcher& searcher) {
            const auto claim = searcher.claim();
            searcher.forget();
        });
}

}  // namespace

// The extra macro expands the module's name before nanobind pastes it into other names.
#define KERNEL_MODULE(name, variable) NB_MODULE(name, variable)

KERNEL_MODULE(OUTFLANK_MODULE, m) {
    m.def("supports_avx2", &supports_avx2);
    nb::set_leak_warnings(false);  // Objects that live until exit are not the user's concern.
    bind_rules(m);
    bind_position(m);
    bind_batch(m);
    bind_strategy(m);
    bind_evaluations(m);
    bind_learning(m);
    bind_search(m);
}

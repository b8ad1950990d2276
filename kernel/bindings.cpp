// The extension module, and its calls for the rules and the strategic facts.
#include "bindings.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include "cpu.hpp"
#include "features.hpp"
#include "replay.hpp"

using namespace outflank;

namespace {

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
    bind_search(m);
    bind_learning(m);
}

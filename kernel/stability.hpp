// Discs that can never flip again.
#pragma once

#include "bitboard.hpp"

namespace outflank {

// Some of the discs of `own` that no continuation flips; never one that can flip. They are found
// on the edges first, and spread inwards from there and along full lines.
Bitboard stable_discs(Bitboard own, Bitboard other);

}  // namespace outflank

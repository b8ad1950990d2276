// What the server sends about the archive.

import type { Position } from "../learn/types.js";
import type { Color } from "../types.js";

export interface ArchiveInfo {
  games: number;
  advice: string;
  address: string;
}

export interface Results {
  games: number;
  black_wins: number;
  draws: number;
  white_wins: number;
}

export interface Continuation extends Results {
  move: string;
  twins: string[];
}

export interface Exploration {
  board: Position;
  opening: string | null;
  results: Results;
  moves: Continuation[];
}

export interface ArchivedGame {
  black: string;
  white: string;
  event: string;
  date: string;
  score: string;
  winner: Color | null;
  transcript: string;
  placed: number;
}

export interface Matches {
  total: number;
  games: ArchivedGame[];
}

export interface ImportReport {
  added: number;
  known: number;
  moveless: number;
  unreadable: number;
  problems: string[];
}

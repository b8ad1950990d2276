// What the coach's routes send. Each field is described in /api/v1/openapi.json.

import type { Color, Ending, Ply } from "../types.js";

export type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";
export type Phase = "opening" | "midgame" | "endgame";

export interface Frame {
  cells: string;
  turn: Color;
  legal: Record<string, string[]>;
  opening: string | null;
  ending: Ending | null;
  sides: Record<Color, Record<"stable" | "frontier" | "mobility", string[]>>;
  risky: string[];
  regions: string[][];
}

export interface Study {
  start: string;
  moves: string[];
  frames: Frame[];
}

export interface Line {
  discs: number;
  source: "book" | "estimated" | "exact";
  depth: number;
  moves: string[];
}

export interface Reason {
  idea: string;
  text: string;
  line: Ply[];
  squares: string[];
  other_line: Ply[];
  other_squares: string[];
}

export interface Values {
  lines: Line[];
  reason: Reason;
}

export interface Verdict {
  move: string;
  side: Color;
  best: string;
  loss: number;
  exact: boolean;
  grade: Grade;
  dealt: boolean;
  reasons: Reason[];
}

export interface Review {
  progress: number;
  moves: Verdict[];
  graph: number[];
  turning_points: number[];
  totals: Record<Color, Record<Phase, number>>;
}

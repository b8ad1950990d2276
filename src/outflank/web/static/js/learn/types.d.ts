// What the server sends for lessons, puzzles and history.

import type { Color, Ply } from "../types.js";

export interface Position {
  cells: string;
  turn: Color;
  legal: Record<string, string[]>;
}

export interface Step {
  kind: "read" | "play" | "pick" | "choose";
  board: Position;
  after: Record<string, Position>;
  text: string;
  task: string;
  marks: string[];
  dots: boolean;
  squares: string[];
  choices: string[];
  choice: string;
  hint: string;
  praise: string;
  line: Ply[];
}

export interface LessonSummary {
  id: string;
  part: "rules" | "strategy";
  title: string;
  summary: string;
  cells: string;
  length: number;
  done: number;
}

export interface Lesson extends LessonSummary {
  steps: Step[];
  next: string | null;
}

export interface PuzzleSet {
  id: string;
  title: string;
  puzzles: { id: string; state: "new" | "solved" | "failed" }[];
  next: string | null;
}

export interface Course {
  lessons: LessonSummary[];
  sets: PuzzleSet[];
}

export interface Puzzle {
  id: string;
  board: Position;
  goal: "win" | "draw" | "best";
  game: string | null;
  played: string | null;
}

export interface Verdict {
  right: boolean;
  score: number;
  line: Ply[];
  scores: Record<string, number>;
  why: string;
}

export interface FamousGame {
  black: string;
  white: string;
  start: string;
  plies: Ply[];
}

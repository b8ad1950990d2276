// What the server sends. Each field is described in /api/v1/openapi.json.

export type Color = "black" | "white";
export type Proposal = "undo" | "allow-hints" | "rematch";
export type Action =
  Proposal | "redo" | "resign" | "move-now" | "pause" | "resume" | "accept" | "decline";

export interface Ending {
  winner: Color | null;
  termination: "normal" | "resignation" | "time" | "forfeit";
  detail: string;
}

export interface Player {
  spec: string;
  name: string;
  seconds: number | null;
  present: boolean | null;
}

export interface Ply {
  move: string;
  color: Color;
  cells: string;
}

export interface Invitation {
  color: Color;
  accepted: boolean;
  hints: boolean;
  seat_token: string | null;
  watch_token: string;
  watchers: number;
  offer: { action: Proposal; by: Color } | null;
  rematch: { id: string; token: string | null } | null;
}

export interface Game {
  id: string;
  revision: number;
  role: "owner" | "guest" | "watcher";
  yours: Color[];
  players: Record<Color, Player>;
  start: string;
  plies: Ply[];
  dealt: number;
  transcript: string;
  turn: Color;
  legal: Record<string, string[]>;
  actions: Action[];
  hint: boolean;
  thinking: boolean;
  clock: { seconds: number; increment: number; running: boolean } | null;
  ending: Ending | null;
  invitation: Invitation | null;
  problem: string | null;
}

export interface Summary {
  black: string;
  white: string;
  event: string;
  date: string;
  cells: string;
  moves: number;
  ending: Ending | null;
}

export interface SavedSummary extends Summary {
  id: string;
  updated: number;
  players: Record<Color, string>;
  invited: Color | null;
}

export interface GameList {
  games: SavedSummary[];
  problems: string[];
}

export interface Preview {
  games: Summary[];
  more: boolean;
  unreadable: number;
  problems: string[];
}

export interface Hint {
  revision: number;
  move: string;
  discs: number;
  source: "book" | "estimated" | "exact";
  reason: import("./coach/types.js").Reason;
}

export interface Opponent {
  spec: string;
  name: string;
  rating: number | null;
}

export interface ServerInfo {
  owner: boolean;
  public_host: string | null;
  levels: Opponent[];
  agents: Opponent[];
}

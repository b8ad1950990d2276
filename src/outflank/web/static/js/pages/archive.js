// "Archive": import games in bulk, search them, and explore what people played.

import { describeGame, Explorer, games, percent, whereToGetGames } from "../archive/explorer.js";
import { Importer } from "../archive/import.js";
import { Board } from "../board.js";
import { Choice, field, form } from "../dialogs/dialog.js";
import { chip, fill, h } from "../dom.js";
import { report } from "../feedback.js";
import { layOut } from "../learn/layout.js";
import { Stepper } from "../learn/stepper.js";

/** @import { ArchivedGame, ArchiveInfo, Exploration } from "../archive/types.js" */

const TYPING_MS = 200;

/**
 * `#/archive`, and then the moves that lead to a position.
 * @type {import("../main.js").Page}
 */
export async function archivePage(app, root, [transcript = ""], signal) {
  const importer = new Importer(app.api, () => signal.aborted || show().catch(report));
  const browser = new Browser(app.api, decodeURIComponent(transcript), signal);

  async function show() {
    /** @type {ArchiveInfo} */
    const info = await app.api.request("GET", "/archive", undefined, signal);
    const title = h("h1", {}, "Archive");
    if (info.games) {
      const size = h("span", { class: "size" }, games(info.games));
      const head = h("div", { class: "heading" }, title, size, importer.button("small"));
      return browser.mount(root, head, importer.status);
    }
    const advice =
      "Then choose them all at once, or drop them here. Games in any other format will do too.";
    const parts = [whereToGetGames(info), h("p", {}, advice), importer.button("primary")];
    root.className = "";
    fill(root, h("div", { class: "message no-archive" }, title, ...parts, importer.status));
  }

  // Elsewhere a dropped file is one game to open.
  /** @param {DragEvent} event */
  const drop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    document.body.classList.remove("dropping");
    importer.add([...event.dataTransfer.files]);
  };
  addEventListener("drop", drop, { capture: true, signal });
  await show();
  document.title = "Archive · Outflank";
}

/** A board, the line of moves that it is on, and the explorer beside it. */
class Browser {
  #start = "";
  /** @type {string[]} */
  #moves = [];
  #at = 0;
  /** @type {Record<string, string[]>} The legal moves, once they are known. */
  #legal = {};
  #board = new Board("The explorer's board", (square) => {
    if (this.#legal[square]) this.#play(square);
    else this.#board.refuse(square);
  });
  #following = h("div", { class: "following" });
  #stepper;
  #explorer;
  #filters;

  /**
   * @param {import("../api.js").Api} api
   * @param {string} transcript
   * @param {AbortSignal} signal
   */
  constructor(api, transcript, signal) {
    this.#stepper = new Stepper(signal, (at) => this.#go(at));
    this.#filters = new Filters(() => signal.aborted || this.#go(this.#at));
    this.#explorer = new Explorer(api, {
      move: (move) => this.#legal[move] && this.#play(move),
      game: (game) => this.#follow(game),
      found: (found) => signal.aborted || this.#draw(found),
    });
    this.#load(transcript);
    this.#at = this.#moves.length;
  }

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement[]} above
   */
  mount(root, ...above) {
    const below = [this.#stepper.element, this.#following, this.#explorer.element];
    layOut(root, this.#board, [...above, this.#filters.element], below);
    root.classList.add("archive");
    this.#go(this.#at);
  }

  get #transcript() {
    return this.#start + this.#moves.slice(0, this.#at).join("");
  }

  /** @param {string} transcript */
  #load(transcript) {
    this.#start = transcript.slice(0, transcript.indexOf(";") + 1);
    this.#moves =
      transcript
        .slice(this.#start.length)
        .toLowerCase()
        .match(/[a-h][1-8]/g) ?? [];
  }

  /** @param {string} move */
  #play(move) {
    if (this.#moves[this.#at] !== move) {
      this.#moves = [...this.#moves.slice(0, this.#at), move];
      fill(this.#following);
    }
    this.#go(this.#at + 1);
  }

  /** @param {ArchivedGame} game */
  #follow(game) {
    this.#load(game.transcript);
    const href = `#/analysis/${encodeURIComponent(game.transcript)}`;
    const analyse = h("a", { class: "button small", href }, "Analyse");
    fill(this.#following, h("div", { class: "archived" }, ...describeGame(game)), analyse);
    this.#board.element.scrollIntoView({ block: "nearest" });
    this.#go(game.placed);
  }

  /** @param {number} at */
  #go(at) {
    this.#at = at;
    this.#legal = {};
    this.#showPlace("");
    // Games from set-up positions and dealt openings never reach the start, yet belong in a search.
    const anywhere = !this.#transcript;
    this.#explorer.show(this.#transcript, this.#filters.search, { anywhere });
  }

  /** @param {Exploration} found */
  #draw({ board, moves, results, opening }) {
    const marks = moves.flatMap(({ move, twins, games: count }) => {
      const text = percent(count / results.games);
      return [move, ...twins].map((square) => [
        square,
        { kind: "worth", label: `played in ${text}`, text },
      ]);
    });
    this.#legal = board.legal;
    this.#board.set({
      ...board,
      last: this.#moves[this.#at - 1],
      marks: Object.fromEntries(marks),
    });
    this.#showPlace(opening ?? "");
    history.replaceState(null, "", `#/archive/${encodeURIComponent(this.#transcript)}`);
  }

  /** @param {string} opening */
  #showPlace(opening) {
    const move = this.#at ? `${this.#at}. ${this.#moves[this.#at - 1]}` : "Start";
    this.#stepper.show(this.#at, this.#moves.length, h("strong", {}, move), ` ${opening}`);
  }
}

class Filters {
  #inputs = {
    player: h("input", { type: "search", maxlength: 200 }),
    opponent: h("input", { type: "search", maxlength: 200 }),
    event: h("input", { type: "search", maxlength: 200 }),
    year: h("input", { type: "search", maxlength: 200, placeholder: "2010-2019" }),
  };
  #color = new Choice(
    "The player had",
    [
      ["", "Either"],
      ["black", chip("black"), "Black"],
      ["white", chip("white"), "White"],
    ],
    "",
  );

  /** @param {() => unknown} onChange */
  constructor(onChange) {
    const { player, opponent, event, year } = this.#inputs;
    const fields = Object.entries({ Player: player, Opponent: opponent, Event: event, Year: year });
    const content = form(
      onChange,
      ...fields.map(([label, input]) => field(label, input)),
      this.#color.element,
    );
    const summary = h("summary", {}, "Search by player, event or year");
    let timer = 0;
    content.addEventListener("input", () => {
      summary.classList.toggle("active", Object.keys(this.search).length > 0);
      clearTimeout(timer);
      timer = setTimeout(onChange, TYPING_MS);
    });
    this.element = h("details", { class: "filters" }, summary, content);
  }

  get search() {
    const values = Object.entries({ ...this.#inputs, color: this.#color });
    return Object.fromEntries(
      values.flatMap(([name, { value }]) => (value.trim() ? [[name, value]] : [])),
    );
  }
}

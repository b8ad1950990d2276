// Choosing the next game. The choices are remembered for the one after.

import { chip, h } from "../dom.js";
import { report } from "../feedback.js";
import { Choice, field, form, submitButton } from "../fields.js";
import { icon } from "../icons.js";
import { recall, remember } from "../settings.js";
import { footer, openDialog } from "./dialog.js";
import { showSetUp } from "./set-up.js";

/** @import { Game, ServerInfo } from "../types.js" */

const FIRST_OPPONENT = "level:2";
const CLOCKS = ["1+0", "3+2", "5+3", "15+10"];

/**
 * A game against the latest opponent, for when nothing has been asked.
 * @param {ServerInfo} server
 */
export function usualGame(server) {
  return { black: "human", white: offered(server, recall("opponent")) };
}

/**
 * @param {import("../main.js").App} app
 * @param {import("../addresses.js").Arrangement} [position] What setting up starts from.
 */
export function showNewGame({ api, server }, position) {
  const choices = {
    mode: new Choice(
      "Play",
      [
        ["computer", icon("computer"), "Computer"],
        ["friend", icon("link"), "Friend"],
        ["local", icon("people"), "2 players"],
        ["watch", icon("eye"), "Watch"],
      ],
      recall("mode"),
      "modes",
    ),
    opponent: opponentChoice("Level", server, recall("opponent")),
    black: opponentChoice("Black’s level", server, recall("black")),
    white: opponentChoice("White’s level", server, recall("white")),
    color: new Choice(
      "Your colour",
      [
        ["black", chip("black"), "Black"],
        ["random", chip("either"), "Random"],
        ["white", chip("white"), "White"],
      ],
      recall("color"),
    ),
    start: new Choice(
      "Start",
      [
        ["standard", "Standard"],
        ["balanced", "Random opening"],
        ["custom", "Set up"],
      ],
      recall("start"),
    ),
    clock: new Choice(
      "Clock",
      [["none", "None"], ...CLOCKS.map((clock) => option(clock)), ["other", "Other"]],
      recall("clock"),
    ),
  };
  const { mode, opponent, black, white, color, start, clock } = choices;
  const number = { type: "number", step: "any", required: true };
  const inputs = {
    name: h("input", { maxlength: 40, placeholder: "Optional", value: recall("name") }),
    minutes: h("input", { ...number, min: 0.01, max: 1440, value: recall("minutes") || 25 }),
    increment: h("input", { ...number, min: 0, max: 3600, value: recall("increment") || 0 }),
  };
  const { name, minutes, increment } = inputs;
  const nameField = field("Your name", name);
  const times = h(
    "div",
    { class: "pair" },
    field("Minutes each", minutes),
    field("Seconds added a move", increment),
  );
  const submit = submitButton("");

  function update() {
    opponent.element.hidden = mode.value !== "computer";
    black.element.hidden = white.element.hidden = mode.value !== "watch";
    color.element.hidden = !["computer", "friend"].includes(mode.value);
    nameField.hidden = mode.value !== "friend";
    times.hidden = minutes.disabled = increment.disabled = clock.value !== "other";
    const [each, added] = clock.value.split("+");
    /** @type {Record<string, string>} */
    const captions = {
      computer: "against Outflank",
      friend: "on another screen, by link",
      local: "side by side at this screen",
      watch: "the engine against itself",
      balanced: "from a few moves that leave it even",
      custom: "from any position",
      black: "moves first",
      [`${each}+${added}`]: `${each} min each${Number(added) ? `, plus ${added} s a move` : ""}`,
    };
    for (const { spec, name, rating } of server.levels) {
      captions[spec] = rating === null ? name : `${name}, rated ${Math.round(rating)}`;
    }
    for (const choice of Object.values(choices)) {
      choice.caption.textContent = captions[choice.value] ?? "";
    }
    submit.textContent = mode.value === "friend" ? "Create the link" : "Start the game";
    if (start.value === "custom") submit.textContent = "Set up the board";
  }

  function players() {
    if (mode.value === "local") return { black: "human", white: "human" };
    if (mode.value === "watch") return { black: black.value, white: white.value };
    const rival = mode.value === "friend" ? "friend" : opponent.value;
    const isBlack = color.value === "random" ? Math.random() < 0.5 : color.value === "black";
    return isBlack ? { black: "human", white: rival } : { black: rival, white: "human" };
  }

  /** @param {string} from */
  async function create(from) {
    const [each, added] = times.hidden ? clock.value.split("+") : [minutes.value, increment.value];
    /** @type {Game} */
    const game = await api.request("POST", "/games", {
      ...players(),
      name: nameField.hidden ? "" : name.value,
      start: from,
      clock: each === "none" ? null : { seconds: 60 * Number(each), increment: Number(added) },
    });
    for (const [key, { value }] of Object.entries({ ...choices, ...inputs })) remember(key, value);
    location.hash = `#/game/${game.id}`;
  }

  const content = form(
    () =>
      start.value === "custom" ? showSetUp(create, position) : create(start.value).catch(report),
    ...Object.values(choices).map((choice) => choice.element),
    times,
    nameField,
    footer(submit),
  );
  content.addEventListener("change", update);
  update();
  submit.autofocus = true;
  openDialog("New game", "new-game", content);
}

/**
 * @param {string} value
 * @param {string} label
 * @returns {[string, string]}
 */
function option(value, label = value) {
  return [value, label];
}

/**
 * @param {string} legend
 * @param {ServerInfo} server
 * @param {string | null} chosen
 */
function opponentChoice(legend, server, chosen) {
  const levels = server.levels.map(({ spec }, index) => option(spec, String(index + 1)));
  const agents = server.agents.map(({ spec, name }) => option(spec, name));
  return new Choice(legend, [...levels, ...agents], offered(server, chosen), "levels");
}

/**
 * @param {ServerInfo} server
 * @param {string | null} wanted
 */
function offered({ levels, agents }, wanted) {
  return [...levels, ...agents].find(({ spec }) => spec === wanted)?.spec ?? FIRST_OPPONENT;
}

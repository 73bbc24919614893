// The ways to play: buttons, the keyboard, taps and swipes, and a real input over a text field.

import * as buttons from "./buttons.js";
import { byId, isRepeat } from "./dom.js";
import * as screen from "./screen.js";

/** @typedef {import("./link.js").Input} Input */

const game = byId("game", HTMLElement);
const canvas = byId("canvas", HTMLCanvasElement);
const sheet = byId("sheet", HTMLElement);
const field = byId("field", HTMLInputElement);

/**
 * The app's name for each key that types no character. Tab is left to reach the buttons.
 * @type {Record<string, string>}
 */
const KEY_NAMES = {
  " ": "space", Enter: "enter", Escape: "esc", ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→",
  PageUp: "pgup", PageDown: "pgdn", Home: "home", End: "end", Backspace: "backspace", Delete: "del", F1: "F1",
};
/** The keys that go to the app even while the input has the keyboard. */
const KEYS_PAST_FIELD = ["Enter", "Escape", "ArrowUp", "ArrowDown", "F1"];
/** A swipe of this many pixels is one notch of a wheel. */
const NOTCH = 44;

/** @type {(input: Input) => void} */
let send = () => {};
/** The moment that is on show, and when it was drawn. */
let moment = -1;
let shownAt = 0;
/** Whether the input is ahead of the app, whose echo must then not overwrite it. */
let isTyping = false;
let sentSize = "";
let widthWhenSized = 0;
let dragged = 0;
let hasSwiped = false;
let lastY = 0;

/**
 * @param {typeof send} sendInput
 * @returns {number[]} the size to begin with
 */
export function connect(sendInput) {
  send = sendInput;
  moment = -1;
  buttons.connect(press);
  // Only what is laid out can be measured.
  const wasHidden = game.hidden;
  game.hidden = false;
  const size = screen.wantedSize();
  game.hidden = wasHidden;
  sentSize = String(size);
  widthWhenSized = innerWidth;
  return size;
}

/** @param {import("./link.js").Controls} controls */
export function show(controls) {
  if (controls.moment !== moment) shownAt = performance.now();
  moment = controls.moment;
  ["--paper", "--ink", "--accent"].forEach((name, index) => game.style.setProperty(name, controls.colours[index]));
  buttons.show(controls);
  showField(controls.field);
}

/**
 * Sends an input with what it was made on, so that the app can drop one that is late or blind.
 * @param {Input} input
 * @param {MouseEvent} [click]
 */
function answer(input, click) {
  if (click?.detail) input.tap = [Math.floor(performance.now() - shownAt), isRepeat(click)];
  if (moment >= 0) send({ ...input, moment });
}

/**
 * @param {string} key
 * @param {MouseEvent} [click]
 */
function press(key, click) {
  isTyping = false;
  if (key === "enter" && field.type === "password") field.value = "";
  answer({ key }, click);
}

/** @param {import("./link.js").Field | null} wanted */
function showField(wanted) {
  const isNew = field.hidden;
  field.hidden = !wanted;
  if (!wanted) {
    isTyping = false;
    field.value = "";
    return fitScreen();
  }
  screen.layOver(field, wanted.place);
  // A password that was cut off by a lost connection must not turn into text.
  if (field.type === "password" && wanted.text !== null) isTyping = false;
  if (!isTyping) field.value = wanted.text ?? "";
  field.type = wanted.text === null ? "password" : "text";
  field.placeholder = wanted.text === null ? "This is not encrypted" : "";
  if (isNew) {
    field.focus();
    field.select();
  }
}

/** Asks for the size that fits. A phone's keyboard shrinks only the height, and is no reason to. */
function fitScreen() {
  const size = screen.wantedSize();
  if (game.hidden || isKeyboardUp() || String(size) === sentSize) return;
  sentSize = String(size);
  widthWhenSized = innerWidth;
  send({ size });
}

const isKeyboardUp = () => document.activeElement === field && innerWidth === widthWhenSized;

/** @param {number} pixels how far to scroll down */
function scroll(pixels) {
  dragged += pixels;
  while (Math.abs(dragged) >= NOTCH) {
    hasSwiped = true;
    send({ scroll: dragged > 0 });
    dragged -= Math.sign(dragged) * NOTCH;
  }
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  // Shortcuts and the function keys are the browser's. AltGr types characters, and reports Ctrl and Alt.
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const isForField = target === field && !KEYS_PAST_FIELD.includes(key);
  const isForButton = target instanceof HTMLButtonElement && (key === " " || key === "Enter");
  if (key === "Escape" && !sheet.hidden) return buttons.closeSheet();
  if (game.hidden || !sheet.hidden || event.isComposing || isShortcut || isForField || isForButton) return;
  const name = KEY_NAMES[key] ?? ([...key].length === 1 ? key : null);
  if (name === null) return;
  event.preventDefault();
  press(name);
});

// The whole text is sent each time, since a phone's keyboard rewrites words as they are typed.
field.addEventListener("input", () => {
  isTyping = true;
  answer({ field: field.value.slice(0, 500) });
});

canvas.addEventListener("pointerdown", (event) => {
  dragged = 0;
  hasSwiped = false;
  lastY = event.clientY;
});
canvas.addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" || !event.isPrimary) return;
  scroll(lastY - event.clientY);
  lastY = event.clientY;
  // Even a swipe too short to scroll is no tap.
  hasSwiped ||= Math.abs(dragged) > NOTCH / 3;
});
// Chromium would take a quick swipe for a fling, and spend the next tap on stopping it.
canvas.addEventListener("touchmove", (event) => event.touches.length > 1 || event.preventDefault());
canvas.addEventListener("wheel", (event) => event.ctrlKey || scroll(event.deltaY), { passive: true });
canvas.addEventListener("click", (event) => {
  isTyping = false;
  if (!hasSwiped) answer({ click: screen.cellAt(event) }, event);
});

addEventListener("resize", () => {
  if (!game.hidden && !isKeyboardUp()) screen.repaint();
  fitScreen();
});

// The ways to play: buttons, the keyboard, taps and swipes, and a real input over a text field.

import { button, byId } from "./dom.js";
import { cellWidth, wantedSize } from "./screen.js";

const game = byId("game", HTMLElement);
const canvas = byId("canvas", HTMLCanvasElement);
const bar = byId("bar", HTMLElement);
const sheet = byId("sheet", HTMLDialogElement);
const field = byId("field", HTMLInputElement);

/**
 * The app's name for each key that types no character.
 * @type {Record<string, string>}
 */
const KEY_NAMES = {
  " ": "space", Enter: "enter", Escape: "esc", Tab: "tab", ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←",
  ArrowRight: "→", PageUp: "pgup", PageDown: "pgdn", Home: "home", End: "end", Backspace: "backspace",
  Delete: "del", F1: "F1",
};
/** The keys that go to the app even while the input has the keyboard. */
const KEYS_PAST_FIELD = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown", "F1"];
/** One notch scrolls a list by this many rows. */
const NOTCH_ROWS = 3;

/** @type {(input: import("./link.js").Input) => void} */
let send = () => {};
let toPlain = () => {};
/** Whether the input is ahead of the app, whose echo must then not overwrite it. */
let isTyping = false;
let sentSize = "";
let widthWhenSized = 0;
let dragged = 0;
let hasSwiped = false;
let lastY = 0;

/**
 * @param {typeof send} sendInput
 * @param {typeof toPlain} switchToPlain
 */
export function connect(sendInput, switchToPlain) {
  send = sendInput;
  toPlain = switchToPlain;
  noteSize();
}

/** Notes the size that the app has, so that it is not asked for again. */
function noteSize() {
  sentSize = `${wantedSize()} ${innerWidth}`;
  widthWhenSized = innerWidth;
}

/** @param {import("./link.js").Controls} controls */
export function show({ main, more, field: wanted }) {
  const opener = button("More", () => sheet.showModal());
  opener.className = "more";
  bar.replaceChildren(...main.flatMap(buttonsFor), opener);
  const closer = button("Close", () => {});
  closer.className = "primary";
  const switcher = button("plain text", () => {
    // Nothing behind an open sheet can take the keyboard.
    sheet.close();
    toPlain();
  });
  sheet.replaceChildren(...more.flatMap(buttonsFor), switcher, closer);
  showField(wanted);
}

/**
 * @param {import("./link.js").Binding} binding
 * @returns {HTMLButtonElement[]}
 */
function buttonsFor([meaning, names]) {
  const keys = names.split(" ");
  return keys.map((key) => {
    const element = button(meaning, () => press(key));
    if (keys.length === 1) {
      const cap = document.createElement("kbd");
      cap.textContent = key;
      element.prepend(cap);
    } else if (keys.length > 2 && /^\d$/.test(key)) {
      element.textContent = key;
      element.className = "digit";
      element.style.setProperty("--digits", String(keys.length));
      element.setAttribute("aria-label", `${meaning} ${key}`);
    } else {
      element.textContent = `${key} ${meaning}`;
    }
    // The keyboard stays where it was, or Space would press this button again.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    return element;
  });
}

/** @param {string} key */
function press(key) {
  isTyping = false;
  if (field.type === "password") field.value = "";
  send({ key });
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
  const [column, row, width] = wanted.place;
  field.style.left = `${column * cellWidth()}px`;
  field.style.top = `${2 * row * cellWidth()}px`;
  field.className = wanted.is_asked ? "asked" : "";
  field.style.width = `${Math.max(width * cellWidth(), 64)}px`;
  // A password that was cut off by a lost connection must not turn into text.
  if (field.type === "password" && wanted.text !== null) isTyping = false;
  if (!isTyping) field.value = wanted.text ?? "";
  field.type = wanted.text === null ? "password" : "text";
  field.placeholder = wanted.text === null ? "This is not encrypted" : "";
  if (isNew && wanted.is_asked) {
    field.focus();
    field.select();
  }
}

/** Asks for the size that fits. A phone's keyboard shrinks only the height, and is no reason to. */
function fitScreen() {
  if (game.hidden) return;
  const size = wantedSize();
  const isForKeyboard = document.activeElement === field && innerWidth === widthWhenSized;
  if (isForKeyboard || `${size} ${innerWidth}` === sentSize) return;
  noteSize();
  send({ size });
}

/** @param {number} pixels how far to scroll down */
function scroll(pixels) {
  const notch = 2 * NOTCH_ROWS * cellWidth();
  dragged += pixels;
  while (Math.abs(dragged) >= notch) {
    hasSwiped = true;
    send({ scroll: dragged > 0 });
    dragged -= Math.sign(dragged) * notch;
  }
}

document.addEventListener("keydown", (event) => {
  // Shortcuts and the function keys are the browser's. AltGr types characters, and reports Ctrl and Alt.
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const isForField = event.target === field && !KEYS_PAST_FIELD.includes(event.key);
  if (game.hidden || sheet.open || event.isComposing || isShortcut || isForField) return;
  const isCharacter = [...event.key].length === 1;
  const key = KEY_NAMES[event.key] ?? (isCharacter ? event.key : null);
  if (key === null) return;
  event.preventDefault();
  press(key === "tab" && event.shiftKey ? "shift-tab" : key);
});

// The whole text is sent each time, since a phone's keyboard rewrites words as they are typed.
field.addEventListener("input", () => {
  isTyping = true;
  send({ field: field.value.slice(0, 500) });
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
});
// Chromium would take a quick swipe for a fling, and spend the next tap on stopping it.
canvas.addEventListener("touchmove", (event) => event.touches.length > 1 || event.preventDefault());
canvas.addEventListener("wheel", (event) => event.ctrlKey || scroll(event.deltaY), { passive: true });
canvas.addEventListener("click", (event) => {
  const cell = cellWidth();
  isTyping = false;
  if (!hasSwiped) send({ click: [Math.floor(event.offsetX / cell), Math.floor(event.offsetY / (2 * cell))] });
});

sheet.addEventListener("click", () => sheet.close());
addEventListener("resize", fitScreen);

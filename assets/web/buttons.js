// The buttons. Each kind has a place of its own, which src/tui/buttons.rs describes.

import { READING_MS, button, byId, isRepeat } from "./dom.js";

/** @typedef {import("./link.js").Button} Button */

const row = byId("choices", HTMLElement);
const goOn = byId("go-on", HTMLButtonElement);
const back = byId("back", HTMLButtonElement);
const more = byId("more", HTMLButtonElement);
const sheet = byId("sheet", HTMLElement);
const extras = byId("extras", HTMLElement);
const share = byId("share", HTMLElement);
const shared = byId("shared", HTMLInputElement);

/** The row holds this many buttons with words, or one beside this many spots. */
const MOST_CHOICES = 4;
const MOST_SPOTS = 6;

/** @type {(key: string, event: MouseEvent) => void} */
let press = () => {};
/** @type {import("./link.js").Controls} */
let controls;
/** What the row and the sheet were last filled with. They keep the keyboard while that stays so. */
const filled = new Map();

/** @param {typeof press} pressKey */
export function connect(pressKey) {
  press = pressKey;
  closeSheet();
}

/** @param {typeof controls} next */
export function show(next) {
  if (next.screen !== controls?.screen) closeSheet();
  controls = next;
  const ofKind = (/** @type {string} */ wanted) => next.buttons.filter(({ kind }) => kind === wanted);
  place(goOn, ofKind("go_on")[0], next.resting_label ?? "go on");
  place(back, ofKind("back")[0], "back");

  const spots = ofKind("spot");
  const others = [...ofKind("choice"), ...ofKind("aside")];
  const room = spots.length === 0 ? MOST_CHOICES : Number(spots.length <= MOST_SPOTS);
  fill(row, [...spots, ...others.slice(0, room)]);
  fill(extras, [...others.slice(room), ...ofKind("extra"), ...ofKind("costly")]);
}

/**
 * Gives a button that never moves its action, or dims it.
 * @param {HTMLButtonElement} element
 * @param {Button | undefined} action
 * @param {string} resting
 */
function place(element, action, resting) {
  element.textContent = action?.label ?? resting;
  element.dataset.key = action?.key ?? "";
  // A disabled button would lose the keyboard.
  element.setAttribute("aria-disabled", String(!action));
  element.onclick = (event) => action && tap(action, event);
}

/**
 * @param {HTMLElement} parent
 * @param {Button[]} actions
 */
function fill(parent, actions) {
  if (filled.get(parent) === JSON.stringify(actions)) return;
  filled.set(parent, JSON.stringify(actions));
  const elements = actions.map((action) => {
    const element = button(action.label, (event) => tap(action, event));
    element.className = action.kind;
    if (action.kind !== "spot" && !action.key.includes("tab")) element.dataset.key = action.key;
    return element;
  });
  parent.replaceChildren(...elements);
}

/** @type {(action: Button, event: MouseEvent) => void} */
function tap(action, event) {
  closeSheet();
  // A thumb that has not moved since another screen may not have seen that it now starts a game.
  if (action.kind === "costly" || (action.starts_game && isRepeat(event))) confirm(action, event);
  else press(action.key, event);
}

/**
 * Asks again, with the yes at the end of the row that is further from the thumb.
 * @param {Button} action
 * @param {MouseEvent} event
 */
function confirm(action, { x, y }) {
  const yes = button(`yes, ${action.label}`, (event) => {
    show(controls);
    press(action.key, event);
  });
  const askedAt = performance.now();
  const no = button("no", () => performance.now() - askedAt > READING_MS && show(controls));
  yes.className = "costly";
  filled.delete(row);
  row.replaceChildren(yes, no);
  const distance = (/** @type {Element} */ element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return Math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y);
  };
  if (distance(yes) < distance(no)) row.append(yes);
}

/** @returns {string} the labels of the live buttons */
export function text() {
  return controls.buttons.map(({ label }) => label).join("  ");
}

/** @param {HTMLElement | null} part the part of the sheet to show, if it is to be open */
function setSheet(part) {
  sheet.hidden = !part;
  for (const child of sheet.children) child.toggleAttribute("hidden", child !== part);
  more.textContent = part ? "Close" : "More";
}

export function closeSheet() {
  setSheet(null);
}

/** @param {string} line */
export function offerCopy(line) {
  setSheet(share);
  shared.value = line;
  copy();
}

/** A page on plain HTTP has no navigator.clipboard. */
function copy() {
  shared.select();
  byId("copied", HTMLElement).textContent = document.execCommand("copy") ? "Copied." : "Copy this line to share it.";
}

byId("copy", HTMLElement).addEventListener("click", copy);
more.addEventListener("click", () => setSheet(sheet.hidden ? byId("menu", HTMLElement) : null));
sheet.addEventListener("click", ({ target }) => target === sheet && closeSheet());
// A click leaves the keyboard where it was, or Space would press that button again.
byId("game", HTMLElement).addEventListener("mousedown", (event) => {
  if (event.target instanceof HTMLButtonElement) event.preventDefault();
});

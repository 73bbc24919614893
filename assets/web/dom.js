// Finding and making elements, and telling a double tap. Text only ever goes into textContent.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${id}`);
  return element;
}

/**
 * @param {string} text
 * @param {(event: MouseEvent) => void} action
 * @returns {HTMLButtonElement}
 */
export function button(text, action) {
  const element = document.createElement("button");
  element.type = "button";
  element.textContent = text;
  element.addEventListener("click", action);
  return element;
}

/** A tap within this many pixels of the last one is in the same place. */
const THUMB = 40;
/** Nobody has read something new and answered it in less than this. */
export const READING_MS = 500;

let latest = { x: -THUMB, y: -THUMB };
let earlier = latest;
addEventListener("pointerdown", ({ x, y }) => ([earlier, latest] = [latest, { x, y }]), true);

/**
 * Whether a click is in the same place as the one before it. One that a key has made is not.
 * @param {MouseEvent} event
 * @returns {boolean}
 */
export function isRepeat({ detail, target }) {
  const isNear = Math.hypot(latest.x - earlier.x, latest.y - earlier.y) < THUMB;
  const isOnSameButton = target instanceof HTMLButtonElement && document.elementFromPoint(earlier.x, earlier.y) === target;
  return detail > 0 && (isNear || isOnSameButton);
}

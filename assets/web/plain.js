// Plain mode as real HTML: a log that a screen reader follows, and a field for answers.

import { byId } from "./dom.js";

const log = byId("log", HTMLElement);
const answer = byId("answer", HTMLInputElement);

/** Older lines than these are dropped. */
const MOST_LINES = 1000;

/** @type {(input: import("./link.js").Input) => void} */
let send = () => {};

/** @param {typeof send} sendInput */
export function connect(sendInput) {
  send = sendInput;
  setSecret(false);
  write("\n");
  answer.focus();
}

/**
 * Adds text. Its first part goes on the last line, which may be a prompt.
 * @param {string} text
 */
export function write(text) {
  const [first, ...lines] = text.split("\n");
  log.lastElementChild?.append(first);
  for (const line of lines) {
    log.appendChild(document.createElement("p")).textContent = line;
  }
  while (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
}

/** @param {boolean} isSecret */
export function setSecret(isSecret) {
  answer.type = isSecret ? "password" : "text";
  if (isSecret) write("(this page is not encrypted) ");
}

/** @returns {string} */
export function text() {
  return Array.from(log.children, (line) => line.textContent).join("\n");
}

export function clear() {
  log.replaceChildren();
}

byId("ask", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  send({ line: answer.value.slice(0, 1000) });
  answer.value = "";
  answer.focus();
});

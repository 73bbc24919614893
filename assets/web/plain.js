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
}

/** Starts a visit's text. If the last one was cut off in a password, the rest of it must land nowhere. */
export function begin() {
  const wasInPassword = answer.type === "password";
  setSecret(false);
  write(wasInPassword ? "\nThe connection was lost, so the password has not been changed.\n" : "\n");
  (wasInPassword ? log : answer).focus();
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
  if (answer.type === "password") answer.value = "";
  answer.type = isSecret ? "password" : "text";
  if (isSecret) write("(this page is not encrypted) ");
}

/** @returns {string} */
export function text() {
  return Array.from(log.children, (line) => line.textContent).join("\n");
}

export function clear() {
  log.replaceChildren();
  setSecret(false);
}

byId("ask", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  send({ line: answer.value.slice(0, 1000) });
  answer.value = "";
  answer.focus();
});

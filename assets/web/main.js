// Joining, and coming back after a reload, a sleep or a restart of the server.

import * as controls from "./controls.js";
import { button, byId } from "./dom.js";
import { Link, post } from "./link.js";
import * as plain from "./plain.js";
import * as screen from "./screen.js";

const code = byId("code", HTMLInputElement);
const name = byId("name", HTMLInputElement);
const password = byId("password", HTMLInputElement);
const secret = byId("secret", HTMLElement);
const wantsPlain = byId("wants-plain", HTMLInputElement);
const problem = byId("problem", HTMLElement);
const suggestions = byId("suggestions", HTMLElement);
const status = byId("status", HTMLElement);
const screenText = byId("screen", HTMLElement);

const UNREACHABLE = "The server cannot be reached. Trying again…";
const LONGEST_PAUSE_MS = 4000;

/** @typedef {{name: string, pass: string, isPlain: boolean}} Tab */

/** What this tab comes back with. It has a name only while it is in the game. */
const tab = recall();
/** @type {Link | null} */
let link = null;
let failures = 0;
let retry = 0;

/** @returns {Tab} */
function recall() {
  const fresh = { name: "", pass: "", isPlain: false };
  try {
    return { ...fresh, ...JSON.parse(sessionStorage.getItem("tab") ?? "{}") };
  } catch {
    return fresh;
  }
}

/** @param {Partial<Tab>} change */
function remember(change) {
  Object.assign(tab, change);
  try {
    sessionStorage.setItem("tab", JSON.stringify(tab));
  } catch {
    // With storage turned off, a reload returns to the form.
  }
}

/** @param {string} id */
function showOnly(id) {
  for (const page of document.querySelectorAll("main")) page.hidden = page.id !== id;
}

/** @param {() => void} action */
function tryAgainSoon(action) {
  status.textContent = UNREACHABLE;
  clearTimeout(retry);
  // The pauses differ a little, so that a whole class does not come back at the same moment.
  const pause = Math.min(250 * 2 ** failures++, LONGEST_PAUSE_MS) * (0.75 + Math.random() / 4);
  retry = setTimeout(action, pause);
}

/** Shows the class list if the code is right. */
async function listNames() {
  try {
    const response = await post("names", { code: code.value });
    if (link) return;
    status.textContent = "";
    byId("class", HTMLElement).hidden = true;
    if (response.ok) showNames(await response.json());
    else if (code.value) problem.textContent = await response.text();
  } catch {
    if (!link) tryAgainSoon(listNames);
  }
}

/** @param {{name: string, protected: boolean}[]} players */
function showNames(players) {
  const buttons = players.map((player) =>
    button(player.name, () => {
      name.value = player.name;
      password.value = "";
      if (player.protected) askForPassword();
      else join();
    }),
  );
  byId("names", HTMLElement).replaceChildren(...buttons);
  byId("class", HTMLElement).hidden = players.length === 0;
}

function askForPassword() {
  secret.hidden = false;
  password.focus();
}

/**
 * Offers the listed names that the guest may have meant, and their own.
 * @param {string} typed
 * @param {string[]} near
 */
function suggest(typed, near) {
  const choice = (/** @type {string} */ label, /** @type {string} */ who) =>
    button(label, () => {
      name.value = who;
      join(true);
    });
  const listed = near.map((who) => choice(`Yes, ${who}`, who));
  suggestions.replaceChildren(...listed, choice(`No, I am ${typed}`, typed));
}

/** @param {boolean} [isSure] whether to take the name even if it is nearly a listed one */
function join(isSure = false) {
  problem.textContent = "";
  remember({ isPlain: wantsPlain.checked });
  visit(name.value, isSure);
}

/** @param {boolean} isPlain */
function switchMode(isPlain) {
  remember({ isPlain });
  visit(tab.name);
}

/**
 * Joins under a name, and returns to the form or tries again when the visit is over.
 * @param {string} who
 * @param {boolean} [isSure]
 */
async function visit(who, isSure = true) {
  clearTimeout(retry);
  link?.close();
  const own = new Link();
  link = own;
  const send = (/** @type {import("./link.js").Input} */ input) => void own.send(input);
  showOnly(tab.isPlain ? "plain" : "game");
  screen.forgetStyles();
  if (tab.isPlain) plain.connect(send);
  else controls.connect(send, () => switchMode(true));

  const size = tab.isPlain ? null : screen.wantedSize();
  const request = { code: code.value, pass: tab.pass, name: who, is_sure: isSure, password: password.value, size };
  let message = "";
  let isOver = false;
  let needsPassword = false;
  /** @type {string[]} */
  let near = [];
  const refusal = await own.visit(request, (update) => {
    if (link !== own) return;
    if (update.message) message = update.message;
    if (update.needs_password) needsPassword = true;
    if (update.did_you_mean) near = update.did_you_mean;
    if (update.end === false) isOver = true;
    apply(update);
  });
  if (link !== own) return;
  if (refusal === null && !isOver) return tryAgainSoon(() => visit(who, isSure));
  showForm(who, refusal ?? message);
  if (needsPassword) askForPassword();
  if (near.length > 0) suggest(who, near);
}

/** @param {import("./link.js").Update} update */
function apply(update) {
  if (update.pass) remember({ pass: update.pass });
  if (update.awaits_approval) status.textContent = "Waiting for the host to approve your name…";
  if (update.name) {
    remember({ name: update.name });
    password.value = "";
    status.textContent = "";
    failures = 0;
  }
  if (update.frame) {
    screen.draw(update.frame);
    if (update.frame.controls) controls.show(update.frame.controls);
    screenText.textContent = screen.text();
  }
  if (update.secret !== undefined) plain.setSecret(update.secret);
  if (tab.isPlain && (update.text || update.message)) {
    plain.write(update.text ?? `${update.message}\n`);
    screenText.textContent = plain.text();
  }
  // A page on plain HTTP may not use the clipboard, so the text is offered to be copied.
  if (update.copy) prompt("Copy this to share it:", update.copy);
}

/**
 * The next person at this tab must not inherit the pass, which can open a protected name.
 * @param {string} who
 * @param {string} reason
 */
function showForm(who, reason) {
  link = null;
  remember({ name: "", pass: "" });
  showOnly("join");
  plain.clear();
  document.body.removeAttribute("style");
  screenText.textContent = "";
  status.textContent = "";
  problem.textContent = reason;
  suggestions.replaceChildren();
  name.value = who;
  password.value = "";
  wantsPlain.checked = tab.isPlain;
  secret.hidden = true;
  listNames();
}

/** @returns {string} the code that the QR code has put after the address */
function codeInLink() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return "";
  }
}

byId("form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  if (name.value.trim()) return join();
  problem.textContent = "";
  name.focus();
  listNames();
});
code.addEventListener("change", () => {
  problem.textContent = "";
  listNames();
});
byId("to-screen", HTMLElement).addEventListener("click", () => switchMode(false));
addEventListener("hashchange", () => location.reload());
// A device that has slept may not notice that its connection has gone.
document.addEventListener("visibilitychange", () => link?.closeIfSilent());

code.value = codeInLink();
if (tab.name) {
  visit(tab.name);
} else {
  showOnly("join");
  listNames();
}

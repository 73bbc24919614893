// Joining, and coming back after a reload, a sleep or a restart of the server.

import * as controls from "./controls.js";
import { button, byId } from "./dom.js";
import { Link, post } from "./link.js";
import * as memory from "./memory.js";
import * as plain from "./plain.js";
import * as screen from "./screen.js";

const code = byId("code", HTMLInputElement);
const name = byId("name", HTMLInputElement);
const password = byId("password", HTMLInputElement);
const secret = byId("secret", HTMLElement);
const wantsPlain = byId("wants-plain", HTMLInputElement);
const problem = byId("problem", HTMLElement);
const suggestions = byId("suggestions", HTMLElement);
const seats = byId("seats", HTMLElement);
const newcomer = byId("newcomer", HTMLElement);
const screenText = byId("screen", HTMLElement);

/** @typedef {{seat: number} | {name: string, is_sure: boolean}} Wanted */
/** @typedef {{id: number, name: string}} Seat */

/** @type {Link | null} */
let link = null;
/**
 * The seats that this device can come back to.
 * @type {Seat[]}
 */
let ownSeats = [];
/** Whether the guest has chosen the form over those seats. */
let wantsForm = false;

/** @returns {{code: string, device: string}} */
function credentials() {
  return { code: code.value, device: memory.device().token };
}

/** @param {string} id */
function showOnly(id) {
  for (const page of document.querySelectorAll("main")) page.hidden = page.id !== id;
}

/** Shows this device's seats and the class list, if the code is right. */
async function listNames() {
  const { status, text } = await post("names", credentials());
  const choices = status === 200 ? JSON.parse(text) : { seats: [], players: [] };
  if (link) return;
  showSeats(choices.seats);
  showNames(choices.players);
  if (status === 200 || !code.value) return;
  // A code that is only remembered from an earlier lesson is no mistake of the guest's.
  if (code.value === memory.device().code && code.value !== codeInLink()) code.value = "";
  else problem.textContent = text;
}

/** @param {Seat[]} own */
function showSeats(own) {
  ownSeats = own;
  const buttons = own.map((seat) => button(`Continue as ${seat.name}`, () => enter({ seat: seat.id })));
  buttons[0]?.classList.add("primary");
  seats.replaceChildren(...buttons, button("I am someone else", makeWay));
  seats.hidden = own.length === 0 || wantsForm;
  newcomer.hidden = !seats.hidden;
}

/** The next person at this device must not inherit a name that has a password. */
async function makeWay() {
  wantsForm = true;
  problem.textContent = "";
  name.value = "";
  await post("leave", credentials());
  listNames();
}

/** @param {{name: string, protected: boolean}[]} players */
function showNames(players) {
  const buttons = players.map((player) =>
    button(player.name, () => {
      name.value = player.name;
      password.value = "";
      if (player.protected && !seatCalled(player.name)) askForPassword();
      else join();
    }),
  );
  byId("names", HTMLElement).replaceChildren(...buttons);
  byId("class", HTMLElement).hidden = players.length === 0;
}

/** @type {(who: string) => Seat | undefined} */
const seatCalled = (who) => ownSeats.find((seat) => seat.name === who);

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
  const seat = seatCalled(name.value);
  enter(seat ? { seat: seat.id } : { name: name.value, is_sure: isSure });
}

/** @param {Wanted} wanted */
function enter(wanted) {
  problem.textContent = "";
  memory.tab({ isPlain: wantsPlain.checked });
  visit(wanted);
}

/** @param {boolean} isPlain */
function switchMode(isPlain) {
  memory.tab({ isPlain });
  comeBack();
}

/** Returns to this tab's seat without being asked, which must never throw out another tab. */
function comeBack() {
  const { seat } = memory.tab();
  if (seat === null) showForm("");
  else if (memory.isSeatTaken()) showForm("You have gone on in another tab.");
  else visit({ seat });
}

/**
 * Takes a seat, and returns to the form or tries again when the visit is over.
 * @param {Wanted} wanted
 */
async function visit(wanted) {
  link?.close();
  const own = new Link();
  link = own;
  const send = (/** @type {import("./link.js").Input} */ input) => void own.send(input);
  const { isPlain } = memory.tab();
  showOnly(isPlain ? "plain" : "game");
  screen.forgetStyles();
  if (isPlain) plain.connect(send);
  else controls.connect(send, () => switchMode(true));

  const size = isPlain ? null : screen.wantedSize();
  const request = { ...credentials(), ...wanted, password: password.value, size };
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
    if (update.seat) noteSeat(update.seat, own.token);
    apply(update, isPlain);
  });
  if (link !== own) return;
  // Only a seat is tried again, and never a name.
  if (refusal === null && !isOver && memory.tab().seat !== null) return comeBack();
  wantsForm = "name" in wanted && memory.tab().seat === null;
  showForm(refusal ?? (message || (isOver ? "" : "The server cannot be reached.")));
  if (needsPassword) askForPassword();
  if (near.length > 0) suggest(name.value, near);
}

/**
 * @param {number} seat
 * @param {string} visitToken
 */
function noteSeat(seat, visitToken) {
  memory.takeSeat(seat, visitToken);
  memory.device({ code: code.value });
  name.value = "";
  password.value = "";
}

/**
 * @param {import("./link.js").Update} update
 * @param {boolean} isPlain
 */
function apply(update, isPlain) {
  if (update.awaits_approval) showOnly("waiting");
  if (update.awaits_approval === false) showOnly(isPlain ? "plain" : "game");
  if (update.awaits_approval === false && isPlain) plain.begin();
  if (update.frame) {
    screen.draw(update.frame);
    if (update.frame.controls) controls.show(update.frame.controls);
    screenText.textContent = screen.text();
  }
  if (update.secret !== undefined) plain.setSecret(update.secret);
  if (isPlain && (update.text || update.message)) {
    plain.write(update.text ?? `${update.message}\n`);
    screenText.textContent = plain.text();
  }
  // A page on plain HTTP may not use the clipboard, so the text is offered to be copied.
  if (update.copy) prompt("Copy this to share it:", update.copy);
}

/** @param {string} reason */
function showForm(reason) {
  link?.close();
  link = null;
  const { isPlain } = memory.tab({ seat: null });
  showOnly("join");
  plain.clear();
  document.body.removeAttribute("style");
  screenText.textContent = "";
  problem.textContent = reason;
  suggestions.replaceChildren();
  password.value = "";
  wantsPlain.checked = isPlain;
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
byId("stop-waiting", HTMLElement).addEventListener("click", () => {
  wantsForm = true;
  showForm("");
  makeWay();
});
addEventListener("hashchange", () => {
  memory.device({ code: codeInLink() });
  location.reload();
});
addEventListener("pagehide", () => link?.close());

// A tab that has a seat goes by the code that let it in, since its link may be an old one.
code.value = (memory.tab().seat === null && codeInLink()) || memory.device().code;
comeBack();

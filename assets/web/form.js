// The join form. Whatever comes and goes is below Join, which therefore stays under the finger.

import { READING_MS, button, byId, isRepeat } from "./dom.js";
import { post, whenVisible } from "./link.js";
import * as memory from "./memory.js";

const page = byId("join", HTMLElement);
const code = byId("code", HTMLInputElement);
const name = byId("name", HTMLInputElement);
const password = byId("password", HTMLInputElement);
const secret = byId("secret", HTMLElement);
const wantsPlain = byId("wants-plain", HTMLInputElement);
const problem = byId("problem", HTMLElement);
const suggestions = byId("suggestions", HTMLElement);
const seats = byId("seats", HTMLElement);
const newcomer = byId("newcomer", HTMLElement);
const names = byId("names", HTMLElement);

const REFRESH_MS = 3000;

/** @typedef {{seat: number, name?: string} | {name: string, is_sure: boolean, password: string}} Wanted */
/** @typedef {{id: number, name: string}} Seat */
/** @typedef {{name: string, protected: boolean, is_in_use: boolean}} Player */

/** @type {(wanted: Wanted) => void} */
let visit = () => {};
/** @type {Seat[]} */
let ownSeats = [];
/** Whether the guest has chosen the form over this device's seats. */
let wantsForm = false;
/** Counts the requests for the list, so that only the latest is shown and repeated. */
let asked = 0;
let listed = "";
/** When the form was last shown, and when the list last moved its names. */
let shownAt = 0;
let movedAt = -READING_MS;

/** @param {typeof visit} beginVisit */
export function connect(beginVisit) {
  visit = beginVisit;
}

/** @type {() => {code: string, device: string}} */
export const credentials = () => ({ code: code.value, device: memory.device().token });

/**
 * @param {string} reason
 * @param {boolean} keepsName whether to stay on the form, although the device may have seats
 */
export function show(reason, keepsName) {
  wantsForm = keepsName;
  problem.textContent = reason;
  suggestions.replaceChildren();
  if (!keepsName) name.value = "";
  password.value = "";
  wantsPlain.checked = memory.tab().isPlain;
  secret.hidden = true;
  shownAt = performance.now();
  listNames();
}

/** Keeps this device's seats and the class list up to date, for as long as the code is right. */
async function listNames() {
  const own = ++asked;
  const request = credentials();
  while (own === asked && !page.hidden) {
    const { status, text } = await post("names", request);
    if (own !== asked) return;
    showChoices(status === 200 ? JSON.parse(text) : { has_code: true, seats: [], players: [] });
    if (status !== 200) return refuseCode(request.code, text);
    await new Promise((resume) => setTimeout(resume, REFRESH_MS));
    await whenVisible();
  }
}

/** @type {(given: string, reason: string) => void} */
function refuseCode(given, reason) {
  // A code that is only remembered from an earlier lesson is no mistake of the guest's.
  const isOld = given === memory.device().code && given !== codeInLink();
  if (isOld && code.value === given) code.value = "";
  if (given && !isOld) problem.textContent = reason;
}

/** @param {{has_code: boolean, seats: Seat[], players: Player[]}} choices */
function showChoices({ has_code, seats: own, players }) {
  const showsSeats = own.length > 0 && !wantsForm;
  seats.hidden = !showsSeats;
  newcomer.hidden = showsSeats;
  byId("code-row", HTMLElement).hidden = !has_code;
  byId("class", HTMLElement).hidden = players.length === 0;
  const latest = JSON.stringify([own, players]);
  if (latest === listed) return;
  if (![0, players.length].includes(names.childElementCount)) movedAt = performance.now();
  listed = latest;
  ownSeats = own;

  const returns = own.map((seat) => choice(`Continue as ${seat.name}`, () => enter({ seat: seat.id, name: seat.name })));
  returns[0]?.classList.add("primary");
  seats.replaceChildren(...returns, choice("I am someone else", makeWay));
  players.sort((one, other) => one.name.localeCompare(other.name));
  names.replaceChildren(...players.map(nameButton));
}

/**
 * A button that ignores a tap which was aimed at whatever had its place a moment ago.
 * @type {(label: string, action: () => void) => HTMLButtonElement}
 */
const choice = (label, action) =>
  button(label, (event) => {
    const since = isRepeat(event) ? Math.max(shownAt, movedAt) : movedAt;
    if (performance.now() - since > READING_MS) action();
  });

/** @param {Player} player */
function nameButton(player) {
  const element = choice(player.name, () => {
    name.value = player.name;
    password.value = "";
    if (player.protected && !seatCalled(player.name)) askForPassword();
    else join();
  });
  element.classList.toggle("in-use", player.is_in_use);
  return element;
}

/** The next person at this device must not inherit a name that has a password, or a wait. */
export async function makeWay() {
  await post("leave", credentials());
  name.value = "";
  show("", true);
}

/** @type {(who: string) => Seat | undefined} */
const seatCalled = (who) => ownSeats.find((seat) => seat.name === who);

export function askForPassword() {
  secret.hidden = false;
  password.focus();
}

/** @param {string[]} near the listed names that the guest may have meant */
export function suggest(near) {
  const offer = (/** @type {string} */ label, /** @type {string} */ who) =>
    choice(label, () => {
      name.value = who;
      join(true);
    });
  const typed = name.value;
  suggestions.replaceChildren(...near.map((who) => offer(`Yes, ${who}`, who)), offer(`No, I am ${typed}`, typed));
}

/** @param {boolean} [isSure] whether to take the name even if it is nearly a listed one */
function join(isSure = false) {
  const seat = seatCalled(name.value);
  enter(seat ? { seat: seat.id, name: seat.name } : { name: name.value, is_sure: isSure, password: password.value });
}

/** @param {Wanted} wanted */
function enter(wanted) {
  memory.tab({ isPlain: wantsPlain.checked });
  password.value = "";
  visit(wanted);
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
  name.focus();
  listNames();
});
code.addEventListener("change", () => {
  wantsForm = true;
  problem.textContent = "";
  listNames();
});
addEventListener("hashchange", () => {
  memory.device({ code: codeInLink() });
  location.reload();
});

// A tab that has a seat goes by the code that let it in, since its link may be an old one.
code.value = (memory.tab().seat === null && codeInLink()) || memory.device().code;

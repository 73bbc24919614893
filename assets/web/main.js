// A visit, and coming back after a reload, a sleep or a restart of the server.

import * as buttons from "./buttons.js";
import * as controls from "./controls.js";
import { byId } from "./dom.js";
import * as form from "./form.js";
import { Link } from "./link.js";
import * as memory from "./memory.js";
import * as plain from "./plain.js";
import * as screen from "./screen.js";

const screenText = byId("screen", HTMLElement);

/** @type {Link | null} */
let link = null;

/** @param {string} id */
function showOnly(id) {
  for (const page of document.querySelectorAll("main")) page.hidden = page.id !== id;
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
 * @param {import("./form.js").Wanted} wanted
 */
async function visit(wanted) {
  link?.close();
  const own = new Link();
  link = own;
  const send = (/** @type {import("./link.js").Input} */ input) => void own.send(input);
  const { isPlain } = memory.tab();
  screen.forgetStyles();
  plain.connect(send);
  const size = isPlain ? null : controls.connect(send);

  /**
   * The latest of each kind of update.
   * @type {import("./link.js").Update}
   */
  const heard = {};
  const credentials = form.credentials();
  const refusal = await own.visit({ ...credentials, ...wanted, size }, (update) => {
    if (link !== own) return;
    Object.assign(heard, update);
    if (update.seat) {
      memory.takeSeat(update.seat, own.token);
      memory.device({ code: credentials.code });
      if (wanted.name) memory.tab({ name: wanted.name });
    }
    apply(update, isPlain);
  });
  if (link !== own) return;
  const hasSeat = memory.tab().seat !== null;
  // Only a seat is tried again, and never a name.
  if (refusal === null && heard.end !== false && hasSeat) return void setTimeout(() => link === own && comeBack(), 200);
  showForm(refusal ?? heard.message ?? "", "is_sure" in wanted && !hasSeat);
  if (heard.needs_password) form.askForPassword();
  if (heard.did_you_mean) form.suggest(heard.did_you_mean);
}

/**
 * @param {import("./link.js").Update} update
 * @param {boolean} isPlain
 */
function apply(update, isPlain) {
  if (update.awaits_approval) {
    byId("awaited", HTMLElement).textContent = memory.tab().name;
    showOnly("waiting");
  }
  if (update.awaits_approval === false && isPlain) {
    showOnly("plain");
    plain.begin();
  }
  if (update.frame) {
    // The game is shown only once there is a picture of it, so that no earlier one is ever seen.
    showOnly("game");
    screen.draw(update.frame);
    if (update.frame.controls) controls.show(update.frame.controls);
    screenText.textContent = `${screen.text()}\n${buttons.text()}`;
  }
  if (update.secret !== undefined) plain.setSecret(update.secret);
  if (isPlain && (update.text || update.message)) {
    plain.write(update.text ?? `${update.message}\n`);
    screenText.textContent = plain.text();
  }
  if (update.copy) buttons.offerCopy(update.copy);
}

/**
 * @param {string} reason
 * @param {boolean} [keepsName]
 */
function showForm(reason, keepsName = false) {
  link?.close();
  link = null;
  memory.tab({ seat: null });
  showOnly("join");
  plain.clear();
  screenText.textContent = "";
  form.show(reason, keepsName);
}

// A second tap on a name must not race the first for its seat.
form.connect((wanted) => void (link ?? visit(wanted)));
byId("to-plain", HTMLElement).addEventListener("click", () => switchMode(true));
byId("to-screen", HTMLElement).addEventListener("click", () => switchMode(false));
byId("stop-waiting", HTMLElement).addEventListener("click", () => {
  showForm("", true);
  form.makeWay();
});
addEventListener("pagehide", () => link?.close());
comeBack();

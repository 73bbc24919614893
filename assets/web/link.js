// The connection to the server. Every response ends, because WebKit and some proxies hold back part
// of one that goes on. src/serve/web/protocol.rs describes these types.

import { byId } from "./dom.js";

/** @typedef {[ink: string, paper: string, isBold: boolean, isUnderlined: boolean]} Style */
/** @typedef {number | string | [symbol: string, cells: number]} Piece */
/** @typedef {{key: string, label: string, kind: string, starts_game?: boolean}} Button */
/** @typedef {{place: number[], text: string | null}} Field */
/**
 * @typedef {{moment: number, screen: number, colours: (string | null)[], buttons: Button[],
 *   resting_label: string | null, field: Field | null}} Controls
 */
/** @typedef {{size?: number[], styles?: Style[], runs: [number, ...Piece[]][], controls?: Controls}} Frame */
/**
 * @typedef {{seat?: number, needs_password?: boolean, frame?: Frame, text?: string, secret?: boolean,
 *   message?: string, copy?: string, end?: boolean, did_you_mean?: string[], awaits_approval?: boolean}} Update
 */
/**
 * @typedef {{key?: string, click?: number[], scroll?: boolean, field?: string, line?: string,
 *   size?: number[], moment?: number, tap?: [shownMs: number, isRepeat: boolean]}} Input
 */

/** The server answers a poll within a second, so a longer wait than this is a stall. */
const LATE_MS = 1700;
/** A request that takes this long is made again on another connection. */
const LOST_MS = 4000;
const LONGEST_PAUSE_MS = 2000;
/** A request holds no more inputs than this, to stay within the server's limit. */
const INPUTS_AT_ONCE = 6;

let lateRequests = 0;

/** @param {number} change */
function countLate(change) {
  lateRequests += change;
  byId("status", HTMLElement).textContent = lateRequests ? "The server cannot be reached. Trying again…" : "";
}

/** A hidden tab makes no requests, since a browser allows all its tabs only six connections. */
export async function whenVisible() {
  while (document.hidden) {
    await new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));
  }
}

/**
 * Makes a request until it is answered, and says so if that takes long.
 * @param {string} path
 * @param {unknown} body
 * @param {Link} [link] the visit that it is for
 * @returns {Promise<{status: number, text: string}>} the status is 0 if the link has been closed
 */
export async function post(path, body, link) {
  let isLate = false;
  const lateTimer = setTimeout(() => {
    isLate = true;
    countLate(1);
  }, LATE_MS);
  try {
    for (let failures = 0; !link?.isClosed; failures++) {
      const stopper = new AbortController();
      // Only a visit's requests are sure to be quick. A join code may have to wait for its turn.
      const lostTimer = setTimeout(() => stopper.abort(), link?.token ? LOST_MS : 10 * LOST_MS);
      try {
        const response = await fetch(path, { ...options(body, link), signal: stopper.signal });
        const { status } = response;
        if (status < 500 && status !== 408) return { status, text: await response.text() };
      } catch {
        // The connection is lost.
      } finally {
        clearTimeout(lostTimer);
      }
      // The pauses differ, so that a whole class does not come back at once.
      const pause = Math.min(50 * 2 ** failures, LONGEST_PAUSE_MS) * (0.75 + Math.random() / 4);
      await new Promise((resume) => setTimeout(resume, pause));
      await whenVisible();
    }
    return { status: 0, text: "" };
  } finally {
    clearTimeout(lateTimer);
    if (isLate) countLate(-1);
  }
}

/** @type {(body: unknown, link?: Link) => RequestInit} */
const options = (body, link) => ({
  method: "POST",
  body: JSON.stringify(body),
  headers: link?.token ? { Authorization: `Bearer ${link.token}` } : {},
});

export class Link {
  constructor() {
    this.token = "";
    this.isClosed = false;
    /**
     * The inputs that the server has yet to confirm, and how many came before them.
     * @type {Input[]}
     */
    this.unconfirmed = [];
    this.confirmed = 0;
  }

  /**
   * Makes a visit, and returns when it is over or lost. A refusal's reason is returned.
   * @param {object} request
   * @param {(update: Update) => void} onUpdate
   * @returns {Promise<string | null>}
   */
  async visit(request, onUpdate) {
    await whenVisible();
    const answer = await post("visit", request, this);
    if (answer.status !== 200) return answer.text;
    this.token = JSON.parse(answer.text);
    for (let received = 0, isOver = false; !isOver; ) {
      await whenVisible();
      const { status, text } = await post("updates", received, this);
      if (status !== 200 || this.isClosed) break;
      for (const update of JSON.parse(text)) {
        received++;
        isOver = "end" in update;
        onUpdate(update);
      }
    }
    this.close();
    return null;
  }

  /**
   * Only one request is in flight at a time, so inputs arrive in order.
   * @param {Input} input
   */
  async send(input) {
    if (!this.token || this.unconfirmed.push(input) > 1) return;
    while (this.unconfirmed.length > 0) {
      const inputs = this.unconfirmed.slice(0, INPUTS_AT_ONCE);
      await post("input", { after: this.confirmed, inputs }, this);
      this.confirmed += this.unconfirmed.splice(0, inputs.length).length;
    }
  }

  close() {
    // If this is lost, the visit lapses a little later.
    if (this.token) fetch("close", { ...options(null, this), keepalive: true }).catch(() => {});
    this.token = "";
    this.isClosed = true;
  }
}

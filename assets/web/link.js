// The connection to the server: one stream of updates in, and inputs out in order.
// src/serve/web/protocol.rs describes these types.

/** @typedef {[ink: string, paper: string, isBold: boolean, isUnderlined: boolean]} Style */
/** @typedef {number | string | [symbol: string, cells: number]} Piece */
/** @typedef {[meaning: string, keys: string]} Binding */
/** @typedef {{place: [number, number, number], text: string | null, is_asked: boolean}} Field */
/** @typedef {{main: Binding[], more: Binding[], field: Field | null}} Controls */
/** @typedef {{size?: number[], styles?: Style[], runs: [number, ...Piece[]][], controls?: Controls}} Frame */
/**
 * @typedef {{visit?: string, seat?: number, needs_password?: boolean, frame?: Frame, text?: string,
 *   secret?: boolean, message?: string, copy?: string, ping?: number, end?: boolean,
 *   did_you_mean?: string[], awaits_approval?: boolean}} Update
 */
/**
 * @typedef {{key: string} | {click: number[]} | {scroll: boolean} | {field: string} | {line: string}
 *   | {size: number[]} | {pong: number}} Input
 */

/** The server pings every 15 s, so a stream that is silent for this long is dead. */
const SILENCE_MS = 20000;
/** A request holds no more inputs than this, to stay within the server's limit. */
const INPUTS_AT_ONCE = 20;

/**
 * @param {string} path
 * @param {unknown} body
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export function post(path, body, options) {
  return fetch(path, { method: "POST", body: JSON.stringify(body), ...options });
}

export class Link {
  constructor() {
    this.closer = new AbortController();
    this.token = "";
    /** @type {Input[]} */
    this.waiting = [];
    this.isSending = false;
    this.heardAt = Date.now();
  }

  /**
   * Makes a visit, and returns when it is over or lost. A refusal's reason is returned.
   * @param {object} request
   * @param {(update: Update) => void} onUpdate
   * @returns {Promise<string | null>}
   */
  async visit(request, onUpdate) {
    const watchdog = setInterval(() => this.closeIfSilent(), 2000);
    try {
      const response = await post("visit", request, { signal: this.closer.signal });
      if (response.status >= 500) return null;
      if (!response.ok || !response.body) return await response.text();
      await this.read(response.body, onUpdate);
    } catch {
      // The connection is lost, which the caller sees from there having been no end.
    } finally {
      clearInterval(watchdog);
      this.close();
    }
    return null;
  }

  /**
   * @param {ReadableStream<Uint8Array>} stream
   * @param {(update: Update) => void} onUpdate
   */
  async read(stream, onUpdate) {
    const reader = stream.getReader();
    const decoder = new TextDecoder();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      this.heardAt = Date.now();
      const events = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      unfinished = events.pop() ?? "";
      for (const event of events) {
        /** @type {Update} */
        const update = JSON.parse(event.slice("data:".length));
        if (update.visit) this.token = update.visit;
        if (update.ping) this.send({ pong: update.ping });
        onUpdate(update);
      }
    }
  }

  /**
   * Only one request is in flight at a time, so inputs arrive in order.
   * @param {Input} input
   */
  async send(input) {
    if (!this.token) return;
    this.waiting.push(input);
    if (this.isSending) return;
    this.isSending = true;
    const options = { headers: { Authorization: `Bearer ${this.token}` }, signal: this.closer.signal };
    try {
      while (this.waiting.length > 0) await post("input", this.waiting.splice(0, INPUTS_AT_ONCE), options);
    } catch {
      // Sending it again might play a move twice. Coming back shows whether it was played.
      this.close();
    }
    this.isSending = false;
  }

  closeIfSilent() {
    if (Date.now() - this.heardAt > SILENCE_MS) this.close();
  }

  close() {
    this.closer.abort();
  }
}

// What the browser remembers. Its tabs share the device's token, and each has a seat of its own.

/** @typedef {{token: string, code: string, visits: string[]}} Device */
/** @typedef {{seat: number | null, name: string, visit: string, isPlain: boolean}} Tab */

/** How many seats' latest visits are remembered. */
const MOST_SEATS = 20;

/**
 * Stands in for storage that has been turned off. A reload is then another device.
 * @type {Record<string, string>}
 */
const unstored = {};

/**
 * @template T
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {T} fresh
 * @param {Partial<T>} change
 * @returns {T} what is kept there, after the change
 */
function keep(storage, fresh, change) {
  /** @param {string | null | undefined} json */
  const changed = (json) => JSON.stringify({ ...fresh, ...JSON.parse(json ?? "{}"), ...change });
  try {
    unstored[storage] = changed(window[storage].getItem("namerace") ?? unstored[storage]);
    window[storage].setItem("namerace", unstored[storage]);
  } catch {
    unstored[storage] = changed(unstored[storage]);
  }
  return JSON.parse(unstored[storage]);
}

/**
 * @param {Partial<Device>} [change]
 * @returns {Device}
 */
export function device(change = {}) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return keep("localStorage", /** @type {Device} */ ({ token, code: "", visits: [] }), change);
}

/**
 * @param {Partial<Tab>} [change]
 * @returns {Tab}
 */
export function tab(change = {}) {
  return keep("sessionStorage", /** @type {Tab} */ ({ seat: null, name: "", visit: "", isPlain: false }), change);
}

/**
 * Notes that this tab is the one that uses a seat.
 * @param {number} seat
 * @param {string} visitToken
 */
export function takeSeat(seat, visitToken) {
  const { visit } = tab({ seat, visit: `${seat} ${visitToken}` });
  const others = device().visits.filter((other) => !other.startsWith(`${seat} `));
  device({ visits: [visit, ...others].slice(0, MOST_SEATS) });
}

/** @returns {boolean} whether another tab has taken this tab's seat since it was last here */
export function isSeatTaken() {
  return !device().visits.includes(tab().visit);
}

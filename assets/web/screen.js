// The game's cells on a canvas. Blocks and box lines are drawn as rectangles on whole device pixels,
// because a font would leave seams between them.

import { byId } from "./dom.js";

/** @typedef {import("./link.js").Style} Style */

const stage = byId("stage", HTMLElement);
const canvas = byId("canvas", HTMLCanvasElement);
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

/** The rows that show Name Chain in hexagons, and one for notices. */
const WANTED_ROWS = 24;
/** The least height of anything that is tapped, in CSS pixels. */
const FINGER = 44;
/** @type {Record<string, [top: number, height: number, opacity: number]>} */
const BLOCKS = { "█": [0, 1, 1], "▀": [0, 0.5, 1], "▄": [0.5, 0.5, 1], "░": [0, 1, 0.25], "▒": [0, 1, 0.5] };
/**
 * The arms of each box line: up, down, left and right. Capitals are heavy.
 * @type {Record<string, string>}
 */
const LINES = {
  "─": "lr", "│": "ud", "╭": "dr", "╮": "dl", "╰": "ur", "╯": "ul", "├": "udr", "┤": "udl", "┬": "dlr",
  "┴": "ulr", "┼": "udlr", "━": "LR", "┃": "UD", "┏": "DR", "┓": "DL", "┗": "UR", "┛": "UL",
};

/** A cell's width in device pixels. Its height is twice that. */
let unit = 1;
let columns = 1;
let rows = 1;
/** @type {Style[]} */
let styles = [];
/**
 * What each cell has. One that a wide character covers has no width.
 * @type {[symbol: string, width: number, style: Style][]}
 */
let cells = [];

/** @returns {number} the widest cell, in device pixels, that gives the app room enough */
function bestUnit() {
  const { clientWidth: width, clientHeight: height } = stage;
  const wantedColumns = height > width ? 60 : 80;
  const comfortable = Math.max(10, width / 150);
  const widest = Math.min(width / wantedColumns, height / (2 * WANTED_ROWS), comfortable);
  return Math.max(1, Math.floor(widest * devicePixelRatio));
}

/** @returns {number[]} the columns and rows to ask for, and the rows that a finger needs */
export function wantedSize() {
  const cell = bestUnit() / devicePixelRatio;
  const { clientWidth: width, clientHeight: height } = stage;
  return [Math.floor(width / cell), Math.floor(height / (2 * cell)), Math.ceil(FINGER / (2 * cell))];
}

/**
 * The canvas is measured each time, since the pixel ratio may have changed since it was drawn.
 * @param {MouseEvent} event
 * @returns {number[]} the column and the row
 */
export function cellAt({ clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const place = [((clientX - left) / width) * columns, ((clientY - top) / height) * rows];
  return place.map((at) => Math.max(0, Math.floor(at)));
}

/**
 * @param {HTMLElement} element
 * @param {number[]} place the column, row, width and height that it is to cover
 */
export function layOver(element, place) {
  const [left, top, width, height] = place.map((at, index) => `${(100 * at) / (index % 2 ? rows : columns)}%`);
  Object.assign(element.style, { left, top, width, height });
}

/** Each visit numbers its styles afresh. */
export function forgetStyles() {
  styles = [];
}

/** @returns {string} */
export function text() {
  const rowText = (/** @type {number} */ row) =>
    cells.slice(row * columns, (row + 1) * columns).map(([symbol]) => symbol).join("").trimEnd();
  return Array.from({ length: rows }, (_, row) => rowText(row)).join("\n");
}

/** @param {import("./link.js").Frame} frame */
export function draw(frame) {
  if (frame.size) {
    [columns, rows] = frame.size;
    cells = [];
    repaint();
  }
  styles.push(...(frame.styles ?? []));
  for (const [start, ...pieces] of frame.runs) {
    let index = start;
    let style = styles[0];
    for (const piece of pieces) {
      if (typeof piece === "number") {
        style = styles[piece];
      } else if (typeof piece === "string") {
        for (const symbol of piece) setCell(index++, symbol, 1, style);
      } else {
        setCell(index, piece[0], piece[1], style);
        index += piece[1];
      }
    }
  }
}

/** Redraws every cell, after a resize or a lost canvas. */
export function repaint() {
  unit = bestUnit();
  canvas.width = columns * unit;
  canvas.height = rows * 2 * unit;
  canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  canvas.style.height = `${canvas.height / devicePixelRatio}px`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  cells.forEach((_, index) => drawCell(index));
}

/** @type {(index: number, symbol: string, width: number, style: Style) => void} */
function setCell(index, symbol, width, style) {
  cells[index] = [symbol, width, style];
  for (let covered = 1; covered < width; covered++) cells[index + covered] = ["", 0, style];
  drawCell(index);
}

/** @param {number} index */
function drawCell(index) {
  const [symbol, span, [ink, paper, isBold, isUnderlined]] = cells[index];
  if (span === 0) return;
  const x = (index % columns) * unit;
  const y = Math.floor(index / columns) * 2 * unit;
  const width = span * unit;
  const height = 2 * unit;
  pen.fillStyle = paper;
  pen.fillRect(x, y, width, height);
  pen.fillStyle = ink;
  if (isUnderlined) pen.fillRect(x, y + height - 1, width, 1);
  if (symbol in BLOCKS) {
    const [top, share, opacity] = BLOCKS[symbol];
    pen.globalAlpha = opacity;
    pen.fillRect(x, y + top * height, width, share * height);
    pen.globalAlpha = 1;
  } else if (symbol in LINES) {
    drawArms(x, y, LINES[symbol]);
  } else if (symbol !== " ") {
    // A glyph must not spill into a neighbour, which would not be drawn again to clear it.
    pen.save();
    pen.beginPath();
    pen.rect(x, y, width, height);
    pen.clip();
    pen.font = `${isBold ? "bold " : ""}${1.65 * unit}px Menlo, Consolas, "DejaVu Sans Mono", monospace`;
    pen.fillText(symbol, x + width / 2, y + unit * 1.05, width);
    pen.restore();
  }
}

/** @type {(x: number, y: number, arms: string) => void} */
function drawArms(x, y, arms) {
  const isHeavy = arms === arms.toUpperCase();
  const thickness = Math.ceil(unit / 10) * (isHeavy ? 3 : 1);
  const left = Math.floor((unit - thickness) / 2);
  const top = Math.floor(unit - thickness / 2);
  const has = (/** @type {string} */ arm) => arms.toLowerCase().includes(arm);
  if (has("u")) pen.fillRect(x + left, y, thickness, top + thickness);
  if (has("d")) pen.fillRect(x + left, y + top, thickness, 2 * unit - top);
  if (has("l")) pen.fillRect(x, y + top, left + thickness, thickness);
  if (has("r")) pen.fillRect(x + left, y + top, unit - left, thickness);
}

canvas.addEventListener("contextrestored", repaint);

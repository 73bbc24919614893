// The game's cells on a canvas. Blocks and box lines are drawn as rectangles on whole device pixels,
// because a font would leave seams between them.

import { byId } from "./dom.js";

const stage = byId("stage", HTMLElement);
const canvas = byId("canvas", HTMLCanvasElement);
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

/** The rows that show Name Chain in hexagons. The app's footer is one more, and buttons replace it. */
const WANTED_ROWS = 23;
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
/** @type {import("./link.js").Style[]} */
let styles = [];
/** @type {string[]} */
let symbols = [];

/** @returns {number} the widest cell, in device pixels, that gives the app room enough */
function bestUnit() {
  const { clientWidth: width, clientHeight: height } = stage;
  const wantedColumns = height > width ? 60 : 80;
  const comfortable = Math.max(10, width / 150);
  const widest = Math.min(width / wantedColumns, height / (2 * WANTED_ROWS), comfortable);
  return Math.max(1, Math.floor(widest * devicePixelRatio));
}

/** @returns {number[]} the columns and rows to ask for */
export function wantedSize() {
  const cell = bestUnit() / devicePixelRatio;
  return [Math.floor(stage.clientWidth / cell), Math.floor(stage.clientHeight / (2 * cell)) + 1];
}

/** @returns {number} a cell's width in CSS pixels */
export function cellWidth() {
  return unit / devicePixelRatio;
}

/** Each visit numbers its styles afresh. */
export function forgetStyles() {
  styles = [];
}

/** @returns {string} */
export function text() {
  const rows = [];
  for (let start = 0; start < symbols.length; start += columns) {
    rows.push(symbols.slice(start, start + columns).join("").trimEnd());
  }
  return rows.join("\n");
}

/** @param {import("./link.js").Frame} frame */
export function draw(frame) {
  if (frame.size) resize(frame.size);
  styles.push(...(frame.styles ?? []));
  for (const [start, ...pieces] of frame.runs) {
    let index = start;
    let style = styles[0];
    for (const piece of pieces) {
      if (typeof piece === "number") {
        style = styles[piece];
      } else if (typeof piece === "string") {
        for (const symbol of piece) drawCell(index++, symbol, 1, style);
      } else {
        drawCell(index, piece[0], piece[1], style);
        index += piece[1];
      }
    }
  }
}

/** @param {number[]} size */
function resize([width, rows]) {
  unit = bestUnit();
  columns = width;
  symbols = Array(width * rows).fill(" ");
  canvas.width = width * unit;
  canvas.height = (rows - 1) * 2 * unit;
  canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  canvas.style.height = `${canvas.height / devicePixelRatio}px`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
}

/**
 * @param {number} index
 * @param {string} symbol
 * @param {number} cells
 * @param {import("./link.js").Style} style
 */
function drawCell(index, symbol, cells, [ink, paper, isBold, isUnderlined]) {
  symbols.fill("", index, index + cells)[index] = symbol;
  const x = (index % columns) * unit;
  const y = Math.floor(index / columns) * 2 * unit;
  const width = cells * unit;
  const height = 2 * unit;
  // The page takes its colours from the end of the footer, so that the buttons match the game.
  if (index === symbols.length - 1) {
    document.body.style.setProperty("--paper", paper);
    document.body.style.setProperty("--ink", ink);
  }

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

/**
 * @param {number} x
 * @param {number} y
 * @param {string} arms
 */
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

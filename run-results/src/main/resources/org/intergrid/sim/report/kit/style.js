// The colours and type of figures, and the room that text takes in them.

/** These are told apart with any common kind of colour blindness. */
export const COLOURS = ['#2f6fb5', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#6b5ca5', '#7a8494'];
export const INK = '#1c2433';
export const QUIET = '#4d5869';
export const RULE = '#e4e8ee';
export const ALARM = '#b3261e';

export const FONT = 'Helvetica, Arial, sans-serif';
export const FONT_PX = 12;
export const LINE_PX = 15;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));

/** @param {string} text */
export function textWidth(text, font = `${FONT_PX}px`) {
  ruler.font = `${font} ${FONT}`;
  return ruler.measureText(text).width;
}

/** @param {string[]} texts Each may have several lines. */
export const widest = texts =>
  Math.ceil(texts.flatMap(text => text.split('\n')).reduce((most, line) => Math.max(most, textWidth(line)), 0));

/**
 * Breaks a text into lines that fit, between words where it can. Nothing is left out.
 * @param {string} text
 * @param {number} width
 * @param {string} [font]
 */
export function wrap(text, width, font) {
  const pieces = text
    .split(/(?<=[ –])/)
    .flatMap(word => (textWidth(word.trimEnd(), font) > width ? [...word] : [word]));
  /** @type {string[]} */
  const lines = [];
  for (const piece of pieces) {
    if (lines.length && textWidth((lines[lines.length - 1] + piece).trimEnd(), font) <= width) {
      lines[lines.length - 1] += piece;
    } else {
      lines.push(piece);
    }
  }
  return lines.map(line => line.trimEnd()).filter(Boolean);
}

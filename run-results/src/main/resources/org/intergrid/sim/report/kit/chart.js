// Shows a figure on the page, and follows the pointer over it.

/** @import {Drawing, Figure} from './figure.js' */
import {element, tipElement} from './dom.js';
import {layOut} from './figure.js';
import {Plot} from './plot.js';

const LEAST_DRAG_PX = 5;

export class Chart {
  /** @type {Figure | null} */
  figure = null;
  /** @type {Set<string>} The series that the user has turned off in the legend. */
  hidden = new Set();
  /** @type {Drawing | null} */
  #drawing = null;
  /** @type {number | null} */
  #dragFromPx = null;
  #widthPx = 0;
  #root;
  #canvas;
  #tip;
  #band;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#canvas = echarts.init(element(root, 'div'), undefined, {renderer: 'svg', width: 1, height: 1});
    this.#tip = element(root, 'div', 'tip');
    this.#band = element(root, 'div', 'band');
    this.#endDrag();
    this.#canvas.on('legendselectchanged', event => this.#toggle(/** @type {{name: string}} */ (event).name));
    new ResizeObserver(() => root.clientWidth !== this.#widthPx && this.#draw()).observe(root);
    root.addEventListener('pointerdown', event => this.#pressed(event));
    root.addEventListener('pointermove', event => this.#moved(event));
    root.addEventListener('pointerup', event => this.#released(event));
    root.addEventListener('pointercancel', () => this.#endDrag());
    root.addEventListener('pointerleave', () => this.#tip.replaceChildren());
  }

  /** @param {Figure} figure */
  show(figure) {
    this.figure = figure;
    this.hidden = new Set(figure.legend.map(({name}) => name).filter(name => !figure.fixed && this.hidden.has(name)));
    this.#tip.replaceChildren();
    this.#draw();
  }

  /** @param {string} name */
  #toggle(name) {
    if (!this.hidden.delete(name)) {
      this.hidden.add(name);
    }
    // Stacks, whiskers and scales all depend on which series are shown.
    this.#draw();
  }

  #draw() {
    this.#widthPx = this.#root.clientWidth;
    if (this.figure && this.#widthPx > 0) {
      const {option, drawing, height} = layOut(this.figure, this.#widthPx, this.hidden);
      this.#drawing = drawing;
      this.#canvas.clear();
      this.#canvas.resize({width: this.#widthPx, height});
      this.#canvas.setOption(option, true);
    }
  }

  /** @param {PointerEvent} event */
  #placeOf(event) {
    const {left, top} = this.#root.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    const plot = this.#drawing?.plot instanceof Plot ? this.#drawing.plot : null;
    return {x, y, plot, inside: plot?.contains(x, y) ?? true};
  }

  /** @param {PointerEvent} event */
  #pressed(event) {
    const {x, plot, inside} = this.#placeOf(event);
    if (plot && inside && event.button === 0) {
      this.#dragFromPx = x;
      this.#root.setPointerCapture(event.pointerId);
    }
  }

  /** @param {PointerEvent} event */
  #moved(event) {
    const {x, y, plot, inside} = this.#placeOf(event);
    if (plot && this.#dragFromPx !== null && this.figure?.zoom) {
      const [left, width] = [Math.min(x, this.#dragFromPx), Math.abs(x - this.#dragFromPx)];
      Object.assign(this.#band.style, {
        left: `${left}px`,
        width: `${width}px`,
        top: `${plot.top}px`,
        height: `${plot.height}px`,
      });
      this.#band.hidden = false;
    }
    const tip = inside && this.#band.hidden ? this.#drawing?.tipAt?.(x, y) : null;
    this.#tip.replaceChildren(...(tip ? [tipElement(tip)] : []));
    const leftPx =
      x + 16 + this.#tip.offsetWidth < this.#widthPx ? x + 16 : Math.max(0, x - 16 - this.#tip.offsetWidth);
    Object.assign(this.#tip.style, {left: `${leftPx}px`, top: `${y + 12}px`});
  }

  /** @param {PointerEvent} event */
  #released(event) {
    const {x, y, plot} = this.#placeOf(event);
    const fromPx = this.#dragFromPx;
    this.#endDrag();
    if (!plot || fromPx === null) {
      return;
    }
    if (Math.abs(x - fromPx) < LEAST_DRAG_PX) {
      this.#drawing?.clickAt?.(fromPx, y);
    } else {
      const toPx = Math.min(plot.left + plot.width, Math.max(plot.left, x));
      this.figure?.zoom?.(plot.xAt(Math.min(fromPx, toPx)), plot.xAt(Math.max(fromPx, toPx)));
    }
  }

  #endDrag() {
    this.#dragFromPx = null;
    this.#band.hidden = true;
  }
}

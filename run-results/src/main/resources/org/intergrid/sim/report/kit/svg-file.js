// Saves a figure as an SVG file that can stand alone in a paper.

/** @import {Figure, Heading} from './figure.js' */
import {element} from './dom.js';
import {layOut} from './figure.js';

/** XML has no way to write these characters. */
const NOT_IN_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/**
 * The figure is drawn afresh, so that the file is the same whatever the window's size.
 * @param {Figure} figure
 * @param {Set<string>} hidden
 * @param {Heading} heading
 * @param {number} width
 */
export function saveSvg(figure, hidden, heading, width) {
  const {option, height} = layOut(figure, width, hidden, heading);
  const holder = element(null, 'div');
  const canvas = echarts.init(holder, undefined, {renderer: 'svg', width, height});
  canvas.setOption(option);
  const picture = /** @type {SVGSVGElement} */ (holder.querySelector('svg'));
  picture.removeAttribute('style');
  picture.setAttribute('viewBox', `0 0 ${width} ${height}`);
  const title = document.createElementNS(picture.namespaceURI, 'title');
  title.textContent = heading.title;
  picture.prepend(title);
  const text = new XMLSerializer().serializeToString(picture).replace(NOT_IN_XML, '\ufffd');
  canvas.dispose();

  const link = element(null, 'a');
  link.href = URL.createObjectURL(new Blob([text], {type: 'image/svg+xml'}));
  link.download = `${heading.title
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
    .join('-')
    .slice(0, 120)}.svg`;
  link.click();
}

// Shows a picture of wayfare.svg. Its map and its legend are set apart, so that the map stays
// where it is when the legend grows.
import { byId, element } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

const board = byId("board", HTMLElement);
const legend = byId("legend", HTMLElement);

// The outline of the cell that is pointed at. Its coordinates are the layout's pixels.
const outline = document.createElementNS(SVG, "polygon");

/** @param {Element} label A name in the legend, which comes right after its sample. */
function legendItem(label) {
  const sample = document.createElementNS(SVG, "svg");
  const [x, y] = [label.getAttribute("x"), label.getAttribute("y")].map(Number);
  sample.setAttribute("viewBox", `${x - 20} ${y - 12} 16 16`);
  sample.append(label.previousElementSibling ?? "");
  return element("li", {}, sample, label.textContent);
}

/** @param {Picture} picture */
export function showPicture({ svg, scale, anchor }) {
  const card = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const disc = card.querySelector(`circle[fill="${anchor.color}"]`);
  const [x, y] = anchor.pixel;
  const at = `${disc?.getAttribute("cx")} ${disc?.getAttribute("cy")}`;
  outline.setAttribute("transform", `translate(${at}) scale(${scale}) translate(${-x} ${-y})`);
  disc?.replaceWith(outline);
  legend.replaceChildren(...[...card.querySelectorAll(":scope > text")].map(legendItem));
  board.replaceChildren(outline.ownerSVGElement ?? "");
}

export function clearPicture() {
  board.replaceChildren();
  legend.replaceChildren();
}

/** @param {number[]} corners As x1, y1, x2, y2, ... of the layout. */
export function showOutline(corners) {
  outline.setAttribute("points", corners.join(" "));
}

/**
 * @param {MouseEvent} event
 * @returns {Place}
 */
export function placeOf(event) {
  const toLayout = outline.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toLayout);
  return { pixel: [x, y] };
}

/* What the figure of a process and that of a net share: a caption, and a picture that scrolls. */
/* exported Picture, MAX_LAID_OUT, MAX_PLACED, hasCoordinates, drawBlock */
"use strict";

const MAX_LAID_OUT = 160; /* edges, or locations */
const MAX_PLACED = 1600;
const MARGIN = 10;
const CLEARANCE = 40; /* around what is scrolled into view */

/**
 * Generators may put every location at the same spot.
 * @param {Drawing} drawing
 */
function hasCoordinates({ locations }) {
    const spots = new Set(locations.map(({ at }) => `${at}`));
    return locations.every(({ at }) => at) && spots.size > locations.length / 2;
}

/**
 * @param {Sketch} sketch
 * @returns {Box}
 */
function boundsOf({ locations, edges }) {
    const boxes = [
        ...locations.flatMap(({ shape, blocks }) => [shape, ...blocks]),
        ...edges.flatMap(({ points, blocks }) => [
            ...blocks,
            ...points.map(([x, y]) => ({ x, y, width: 0, height: 0 })),
        ]),
    ];
    /** @param {(box: Box) => number} side */
    const most = (side) =>
        boxes.reduce((greatest, box) => Math.max(greatest, side(box)), -Infinity) + MARGIN;
    const [x, y] = [-most((box) => -box.x), -most((box) => -box.y)];
    return {
        x,
        y,
        width: most((box) => box.x + box.width) - x,
        height: most((box) => box.y + box.height) - y,
    };
}

/** @param {Block} block */
function drawBlock({ label, lines, x, y }) {
    const spans = lines.map((line, i) => svg("tspan", { x, y: y + 11.5 + i * LINE }, [line]));
    return svg("text", { class: label.kind }, [...spans, svg("title", {}, [label.text])]);
}

class Picture {
    /**
     * @param {string} title
     * @param {HTMLElement[]} caption what precedes the status
     */
    constructor(title, caption) {
        this.status = html("span");
        this.picture = svg("svg", { role: "img", "aria-label": title });
        this.pane = html("div", {}, [this.picture]);
        this.element = html("figure", {}, [
            html("figcaption", {}, [...caption, this.status]),
            this.pane,
        ]);
        this.bounds = { x: 0, y: 0, width: 0, height: 0 };
        /** @type {Element[]} */
        this.highlights = [];
    }

    /**
     * @param {Sketch} sketch
     * @param {SVGElement[]} parts drawn from it, the hindmost first
     */
    hang(sketch, parts) {
        this.bounds = boundsOf(sketch);
        this.picture.setAttribute("viewBox", Object.values(this.bounds).join(" "));
        this.picture.replaceChildren(...parts);
    }

    /** @param {number} scale */
    resize(scale) {
        this.picture.setAttribute("width", `${Math.floor(this.bounds.width * scale)}`);
        this.picture.setAttribute("height", `${Math.floor(this.bounds.height * scale)}`);
    }

    /** Scrolls a picture that overflows to the parts that matter, the last of them foremost. */
    reveal() {
        for (const part of this.highlights) {
            const spot = part.getBoundingClientRect();
            const view = this.pane.getBoundingClientRect();
            /** @type {(before: number, after: number) => number} */
            const shift = (before, after) =>
                Math.min(0, before - CLEARANCE) || Math.max(0, after + CLEARANCE);
            this.pane.scrollBy(
                shift(spot.left - view.left, spot.right - view.right),
                shift(spot.top - view.top, spot.bottom - view.bottom),
            );
        }
    }
}

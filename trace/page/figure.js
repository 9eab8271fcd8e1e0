/* The picture of one process, with its location and the edge that it took. An automaton that is too
 * large to lay out is drawn only around its current location. */
/* exported Figure */
"use strict";

const NEIGHBOURHOOD = 24; /* edges */

/** @type {Record<"placed" | "layered", Map<Drawing, Sketch>>} */
const wholeSketches = { placed: new Map(), layered: new Map() };

/**
 * Null if the drawing is too large.
 * @param {Drawing} drawing
 * @param {boolean} followsAuthor
 */
function wholeSketch(drawing, followsAuthor) {
    const { locations, edges } = drawing;
    const isPlaced = followsAuthor && hasCoordinates(drawing);
    if (Math.max(edges.length, locations.length) > (isPlaced ? MAX_PLACED : MAX_LAID_OUT))
        return null;
    const known = isPlaced ? wholeSketches.placed : wholeSketches.layered;
    if (!known.has(drawing)) {
        const members = new Set([
            locations.findIndex(({ isInitial }) => isInitial),
            ...locations.keys(),
        ]);
        known.set(
            drawing,
            isPlaced
                ? sketchAsPlaced(drawing)
                : sketchInLayers(drawing, [...edges.keys()], [...members]),
        );
    }
    return known.get(drawing) ?? null;
}

/**
 * The edge that was taken, and those that lead on.
 * @param {Drawing} drawing
 * @param {number} location
 * @param {number | undefined} taken
 */
function nearbySketch(drawing, location, taken) {
    const { edges } = drawing;
    const leaving = [...edges.keys()].filter(
        (edge) => edges[edge].source === location && edge !== taken,
    );
    const shown = [...(taken === undefined ? [] : [taken]), ...leaving.slice(0, NEIGHBOURHOOD)];
    const members = new Set([
        ...shown.flatMap((edge) => [edges[edge].source, edges[edge].target]),
        location,
    ]);
    return sketchInLayers(drawing, shown, [...members]);
}

/**
 * @param {SketchedLocation} sketched
 * @param {DrawnLocation} location
 */
function drawLocation({ shape, blocks, mark }, { name, isInitial, haste }) {
    const { x, y, width, height } = shape;
    const group = svg("g", { class: "location" }, [
        svg("rect", { ...shape, rx: RADIUS }, [
            svg("title", {}, [haste ? `${name} (${haste})` : name]),
        ]),
    ]);
    if (isInitial)
        group.append(
            svg("rect", {
                class: "ring",
                x: x + 3,
                y: y + 3,
                width: width - 6,
                height: height - 6,
                rx: RADIUS - 3,
            }),
        );
    if (haste)
        group.append(
            svg("text", { class: "haste", x: mark[0], y: mark[1] + 4, "text-anchor": "middle" }, [
                haste[0].toUpperCase(),
            ]),
        );
    group.append(...blocks.map(drawBlock));
    return group;
}

/** @param {SketchedEdge} edge */
function drawEdge({ path, points, blocks }) {
    const [from, to] = points.slice(-2);
    return svg("g", { class: "edge" }, [
        ...blocks.map(({ x, y, width, height }) =>
            svg("rect", { class: "wash", x: x - 2, y, width: width + 4, height, rx: 3 }),
        ),
        svg("path", { class: "shaft", d: path }),
        arrowTip(from, to),
        ...blocks.map(drawBlock),
    ]);
}

class Figure extends Picture {
    /**
     * @param {Process} process
     * @param {Controls} controls
     * @param {boolean} followsAuthor
     */
    constructor(process, controls, followsAuthor) {
        const name = html("button", { title: "Follow this process" }, [process.name]);
        name.addEventListener("click", () => controls.follow(process));
        super(process.name, [name]);
        this.process = process;
        this.name = name;
        /** @type {Map<number, SVGElement>} */
        this.locations = new Map();
        /** @type {Map<number, SVGElement>} */
        this.edges = new Map();
        const whole = wholeSketch(process.drawing, followsAuthor);
        this.isWhole = whole !== null;
        if (whole) this.draw(whole);
    }

    /** @param {Sketch} sketch */
    draw(sketch) {
        const { locations } = this.process.drawing;
        this.locations = new Map(
            sketch.locations.map((sketched) => [
                sketched.index,
                drawLocation(sketched, locations[sketched.index]),
            ]),
        );
        this.edges = new Map(sketch.edges.map((edge) => [edge.index, drawEdge(edge)]));
        this.hang(sketch, [...this.edges.values(), ...this.locations.values()]);
    }

    /**
     * @param {number} frame
     * @param {number | undefined} taken
     * @param {?Subject} followed
     */
    show(frame, taken, followed) {
        const { drawing } = this.process;
        const location = this.process.locationAt(frame);
        if (!this.isWhole) this.draw(nearbySketch(drawing, location, taken));
        for (const marked of this.picture.querySelectorAll(".active, .left, .taken"))
            marked.classList.remove("active", "left", "taken");
        this.locations.get(location)?.classList.add("active");
        if (taken !== undefined) {
            const edge = /** @type {SVGElement} */ (this.edges.get(taken));
            edge.classList.add("taken");
            this.picture.querySelector(".location")?.before(edge); /* over the other edges */
            this.locations.get(drawing.edges[taken].source)?.classList.add("left");
        }
        this.highlights = [...this.picture.querySelectorAll(".active > rect, .taken > text")];
        const part = this.isWhole
            ? ""
            : ` (${this.edges.size} of ${drawing.edges.length} edges shown)`;
        this.status.replaceChildren(printable(`in ${this.process.valueAt(frame)}${part}`));
        this.name.setAttribute("aria-pressed", `${followed === this.process}`);
        this.element.classList.toggle("moving", taken !== undefined);
    }
}

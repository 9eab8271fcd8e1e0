/* The picture of a net with its tokens. One that is too large to lay out is drawn only around the
 * transition that has fired, or around what is followed. */
/* exported NetFigure */
"use strict";

const ARCS_PER_NODE = 2.5; /* more than these count towards the size of a net */
const NEAR_NODES = 30;
const NEAR_FAN = 6; /* the most neighbours that one node brings in */
const USUAL_ARC = 64; /* the least median length; editors draw with other sizes than ours */
const MAX_STRETCH = 4;
const NAME_CHARACTERS = 12;
const NAME_LINES = 3;

/** @type {Point[][]} */
const DOTS = [
    [],
    [[0, 0]],
    [
        [-4.5, 0],
        [4.5, 0],
    ],
    [
        [-4.5, 3],
        [4.5, 3],
        [0, -4.5],
    ],
];

/**
 * The factor that makes the median of some distances as long as they need to be.
 * @param {number[]} distances
 */
function stretchFor(distances) {
    const median = distances.sort((a, b) => a - b)[distances.length >> 1] ?? USUAL_ARC;
    return Math.min(Math.max(USUAL_ARC / median, 1), MAX_STRETCH);
}

/**
 * The distances between nodes that stand above each other, where a name has to fit.
 * @param {Point[]} centres
 */
function verticalGaps(centres) {
    const sorted = centres
        .map(([x, y]) => [Math.round(x / RADIUS), y])
        .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    return sorted
        .slice(1)
        .flatMap(([column, y], i) =>
            column === sorted[i][0] && y > sorted[i][1] ? y - sorted[i][1] : [],
        );
}

/**
 * Puts the author's pages under each other, and stretches them if they are cramped.
 * @param {Net} net
 * @returns {(point: Point, page?: number) => Point}
 */
function authorsPlacement({ nodes, arcs }) {
    const centres = nodes.map(({ at }) => at ?? /** @type {Point} */ ([0, 0]));
    const across = stretchFor(
        arcs
            .map(({ source, target }) => [centres[source], centres[target]])
            .map(([from, to]) => Math.hypot(to[0] - from[0], to[1] - from[1])),
    );
    const down = Math.max(across, stretchFor(verticalGaps(centres)));
    /** @type {Map<number | undefined, {top: number, bottom: number}>} */
    const pages = new Map();
    for (const { page, at: [, y] = [0, 0] } of nodes) {
        const { top, bottom } = pages.get(page) ?? { top: y, bottom: y };
        pages.set(page, { top: Math.min(top, y), bottom: Math.max(bottom, y) });
    }
    const shifts = new Map();
    let free = null;
    for (const [page, { top, bottom }] of pages) {
        shifts.set(page, (free ?? top) - top);
        free = bottom + shifts.get(page) + 2 * USUAL_ARC;
    }
    return ([x, y], page) => [across * x, down * (y + shifts.get(page))];
}

/**
 * The net in the form that automata are sketched from.
 * @param {Net} net
 * @returns {Drawing}
 */
function drawingOfNet(net) {
    const { nodes, arcs } = net;
    const place = authorsPlacement(net);
    return {
        locations: nodes.map(({ name, label, isPlace, isSilent, at, page }) => ({
            name,
            at: at && place(at, page),
            isInitial: false,
            node: isPlace ? "place" : "transition",
            labels: isSilent ? [] : [{ kind: "node", text: label ?? name }],
        })),
        edges: arcs.map(({ source, target, weight, nails }) => ({
            source,
            target,
            nails: nails.map((nail) => place(nail, nodes[Math.max(source, target)].page)),
            labels: weight > 1 ? [{ kind: "weight", text: `${weight}` }] : [],
        })),
    };
}

/**
 * Breaks between words, however they are joined. The last line takes what is left.
 * @param {Label} label
 */
function nameBlocks(label) {
    const lines = [""];
    for (const word of label.text.split(/(?<=[\s_.-])|(?<=\p{Ll})(?=\p{Lu})/u)) {
        const line = lines[lines.length - 1];
        if (line && (line + word).trim().length > NAME_CHARACTERS && lines.length < NAME_LINES)
            lines.push("");
        lines[lines.length - 1] += word;
    }
    return lines.map((line) => blockOf(label, [clipped(line.trim(), 8 * NAME_CHARACTERS)]));
}

/**
 * Each name goes below its node, unless fewer arcs are in the way above.
 * @param {Drawing} drawing
 */
function sketchNetAsPlaced(drawing) {
    const sketch = sketchAsPlaced(drawing);
    const crowding = drawing.locations.map(() => 0);
    for (const { index, points } of sketch.edges) {
        const { source, target } = drawing.edges[index];
        for (const [end, node] of [source, target].entries()) {
            const [x, y] = sketch.locations[node].mark;
            const [rimX, rimY] = points[end * (points.length - 1)];
            if (Math.abs(rimY - y) > Math.abs(rimX - x)) crowding[node] += Math.sign(rimY - y);
        }
    }
    for (const sketched of sketch.locations) {
        const [x, y] = sketched.mark;
        const blocks = drawing.locations[sketched.index].labels.flatMap(nameBlocks);
        const side = crowding[sketched.index] > 0 ? -1 : 1;
        const middle = y + side * (RADIUS + 2 + stackSize(blocks).height / 2);
        sketched.blocks = stack(blocks, x, middle, 0.5);
    }
    return sketch;
}

/**
 * @param {Net} net
 * @param {Drawing} drawing
 * @param {Set<NetNode>} members the topmost first
 */
function sketchNetInLayers(net, drawing, members) {
    const arcs = [...members].flatMap(({ index, arcs }) =>
        arcs.filter((arc) => {
            const { source, target } = net.arcs[arc];
            return source === index && members.has(net.nodes[target]);
        }),
    );
    const indices = [...members].map(({ index }) => index);
    return sketchInLayers(drawing, arcs, indices, findRanks);
}

/**
 * Null if the net is too large.
 * @param {Net} net
 * @param {Drawing} drawing
 * @param {boolean} followsAuthor
 */
function wholeNetSketch(net, drawing, followsAuthor) {
    const isPlaced = followsAuthor && hasCoordinates(drawing);
    const size = Math.max(net.nodes.length, net.arcs.length / ARCS_PER_NODE);
    if (size > (isPlaced ? MAX_PLACED : MAX_LAID_OUT)) return null;
    if (isPlaced) return sketchNetAsPlaced(drawing);
    return sketchNetInLayers(net, drawing, new Set([...net.marked(0), ...net.nodes]));
}

/**
 * The nodes nearest to `centre`. Where there are too many, those that matter in the frame are kept.
 * @param {Net} net
 * @param {NetNode} centre
 * @param {number} frame
 */
function neighbourhood(net, centre, frame) {
    const recent = [frame, frame + 1].flatMap((near) => net.firedInto(near) ?? []);
    const touched = new Set([...recent, ...recent.flatMap((node) => net.neighbours(node))]);
    /** @param {NetNode} node */
    const interest = (node) =>
        2 * Number(touched.has(node)) +
        Number(node.isPlace ? net.tokens(node.index, frame) > 0 : net.isEnabled(node, frame));
    const members = new Set([centre]);
    for (const member of members) {
        const room = Math.min(NEAR_FAN, NEAR_NODES - members.size);
        if (room <= 0) break;
        const ranked = [...new Set(net.neighbours(member))]
            .filter((node) => !members.has(node))
            .map((node) => ({ node, interest: interest(node) }))
            .sort((a, b) => b.interest - a.interest);
        /* Both ends, so that a wide join shows a token that it has and one that it lacks. */
        ranked.splice(room - 1, Math.max(0, ranked.length - room));
        for (const { node } of ranked) members.add(node);
    }
    return members;
}

/**
 * @param {SketchedEdge} sketched
 * @param {boolean} inhibits
 */
function drawArc({ path, points, blocks }, inhibits) {
    const [[fromX, fromY], [x, y]] = points.slice(-2);
    const back = 4 / (Math.hypot(x - fromX, y - fromY) || 1);
    const [cx, cy] = [x + back * (fromX - x), y + back * (fromY - y)];
    return svg("g", { class: "edge" }, [
        svg("path", { class: "shaft", d: path }),
        inhibits ? svg("circle", { class: "bar", cx, cy, r: 4 }) : arrowTip([fromX, fromY], [x, y]),
        ...blocks.map(drawBlock),
    ]);
}

/** @param {number} count */
function drawTokens(count) {
    const digits = `${count}`.length;
    return (
        DOTS[count]?.map(([cx, cy]) => svg("circle", { cx, cy, r: 3.5 })) ?? [
            svg("text", { y: 4, "font-size": Math.min(12, 36 / digits) }, [`${count}`]),
        ]
    );
}

class NetFigure extends Picture {
    /**
     * @param {Net} net
     * @param {Controls} controls
     * @param {boolean} followsAuthor
     */
    constructor(net, controls, followsAuthor) {
        super("The net", []);
        this.net = net;
        this.controls = controls;
        this.drawing = drawingOfNet(net);
        /** @type {Map<NetNode, SVGElement>} */
        this.nodes = new Map();
        /** @type {Map<number, SVGElement>} */
        this.arcs = new Map();
        const whole = wholeNetSketch(net, this.drawing, followsAuthor);
        this.isWhole = whole !== null;
        if (whole) this.draw(whole);
    }

    /** @param {SketchedLocation} sketched */
    drawNode({ index, shape, blocks }) {
        const node = this.net.nodes[index];
        const [x, y] = [shape.x + shape.width / 2, shape.y + shape.height / 2];
        const group = svg("g", { class: node.isPlace ? "node place" : "node transition" }, [
            svg("rect", { ...shape, rx: node.isPlace ? RADIUS : 2 }, [
                svg("title", {}, [node.name]),
            ]),
            ...blocks.map(drawBlock),
            svg("g", { class: "tokens", transform: `translate(${x} ${y})` }),
        ]);
        const lacksArcs = node.arcs.some((arc) => !this.arcs.has(arc));
        group.classList.toggle("silent", node.isSilent ?? false);
        group.classList.toggle("cut", lacksArcs);
        group.addEventListener("click", () => this.controls.follow(node));
        return group;
    }

    /** @param {Sketch} sketch */
    draw(sketch) {
        const { nodes, arcs } = this.net;
        this.arcs = new Map(
            sketch.edges.map((edge) => [edge.index, drawArc(edge, arcs[edge.index].inhibits)]),
        );
        this.nodes = new Map(
            sketch.locations.map((sketched) => [nodes[sketched.index], this.drawNode(sketched)]),
        );
        this.hang(sketch, [...this.arcs.values(), ...this.nodes.values()]);
    }

    /**
     * @param {number} frame
     * @param {?Subject} followed
     */
    markNodes(frame, followed) {
        const { net } = this;
        const [fired, changes] = [net.firedInto(frame), net.changesInto(frame)];
        for (const [node, group] of this.nodes) {
            const tokens = node.isPlace ? net.tokens(node.index, frame) : 0;
            group.classList.toggle("marked", tokens > 0);
            group.classList.toggle("changed", changes.has(node));
            group.classList.toggle("enabled", !node.isPlace && net.isEnabled(node, frame));
            group.classList.toggle("fired", node === fired);
            group.classList.toggle("followed", node === followed);
            if (group.dataset.tokens !== `${tokens}`)
                group.lastElementChild?.replaceChildren(...drawTokens(tokens));
            group.dataset.tokens = `${tokens}`;
        }
    }

    /**
     * @param {number} frame
     * @param {number | undefined} _ the edge taken, which the net knows
     * @param {?Subject} followed
     */
    show(frame, _, followed) {
        const { net } = this;
        const fired = net.firedInto(frame);
        const centre =
            net.nodes.find((node) => node === followed) ??
            fired ??
            net.firedInto(1) ??
            net.marked(frame)[0] ??
            net.nodes[0];
        if (!this.isWhole)
            this.draw(sketchNetInLayers(net, this.drawing, neighbourhood(net, centre, frame)));
        this.markNodes(frame, followed);
        const taken = new Set(fired?.arcs);
        for (const [arc, group] of this.arcs) group.classList.toggle("taken", taken.has(arc));
        /* An editor draws one task with several outcomes as transitions on the same spot. */
        this.picture.append(...this.picture.querySelectorAll(".enabled"));
        this.picture.append(...this.picture.querySelectorAll(".fired"));
        this.highlights = (centre ? [...net.neighbours(centre), centre] : []).flatMap(
            (node) => this.nodes.get(node) ?? [],
        );
        const part = this.isWhole
            ? ""
            : `; ${this.nodes.size} shown around ${centre.name}, dashed where there is more`;
        this.status.replaceChildren(
            printable(`${net.places.length} places, ${net.transitions.length} transitions${part}`),
        );
    }
}

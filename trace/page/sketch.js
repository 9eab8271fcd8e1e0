/* A sketch is the geometry of a drawing: the author's if every location has coordinates, and
 * otherwise an automatic one. */
/* exported sketchAsPlaced, sketchInLayers, LINE */
"use strict";

const LINE = 15;
const RADIUS = 13;
const LABEL_CHARACTERS = 34;
const LABEL_LINES = 6;

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {Box & {label: Label, lines: string[]}} Block
 * @typedef {{index: number, shape: Box, blocks: Block[], mark: Point}} SketchedLocation
 * @typedef {{index: number, path: string, points: Point[], blocks: Block[]}} SketchedEdge
 *     Its last two points give the direction of its tip.
 * @typedef {{locations: SketchedLocation[], edges: SketchedEdge[]}} Sketch
 */

/**
 * @param {Label} label
 * @param {string[]} lines
 * @returns {Block}
 */
function blockOf(label, lines) {
    const width = lines.reduce(
        (most, line) => Math.max(most, textWidth(line, label.kind === "name")),
        0,
    );
    return { label, lines, x: 0, y: 0, width, height: lines.length * LINE };
}

/**
 * Breaks after commas and logical operators where it can.
 * @param {string} text
 */
function wrap(text) {
    const lines = [""];
    for (const phrase of text.replace(/\s+/g, " ").split(/(?<=[,;]|&&|\|\|| and | or )/)) {
        for (const piece of phrase.length > LABEL_CHARACTERS ? phrase.split(/(?<= )/) : [phrase]) {
            if (lines[lines.length - 1].length + piece.length > LABEL_CHARACTERS) lines.push("");
            lines[lines.length - 1] += piece;
        }
    }
    return lines.map((line) => line.trim()).filter(Boolean);
}

/**
 * Keeps only the line ends that close a comment, and leaves the end of a long label out.
 * @param {Label} label
 */
function wrappedBlock(label) {
    const lines = (label.text.includes("//") ? label.text.split(/[\r\n]/) : [label.text]).flatMap(
        wrap,
    );
    if (lines.length > LABEL_LINES) lines.splice(LABEL_LINES - 1, Infinity, "…");
    return blockOf(
        label,
        lines.map((line) => clipped(line, 9 * LABEL_CHARACTERS)),
    );
}

/** @param {Block[]} blocks */
function stackSize(blocks) {
    return {
        width: blocks.reduce((most, { width }) => Math.max(most, width), 0),
        height: blocks.reduce((sum, { height }) => sum + height, 0),
    };
}

/**
 * Puts blocks under each other, with `y` for the middle of them all.
 * @param {Block[]} blocks
 * @param {number} x
 * @param {number} y
 * @param {number} share of each block's width that lies left of `x`
 */
function stack(blocks, x, y, share = 0) {
    y -= stackSize(blocks).height / 2;
    for (const block of blocks) {
        Object.assign(block, { x: x - share * block.width, y });
        y += block.height;
    }
    return blocks;
}

/**
 * @param {Label[]} labels
 * @param {Point} near for those that the author did not place
 */
function placedBlocks(labels, [x, y]) {
    const blocks = labels.map((label) =>
        label.at ? blockOf(label, label.text.split(/[\r\n]/)) : wrappedBlock(label),
    );
    stack(
        blocks.filter(({ label }) => !label.at),
        x,
        y,
    );
    for (const block of blocks) [block.x, block.y] = block.label.at ?? [block.x, block.y];
    return blocks;
}

/**
 * @param {DrawnLocation} location
 * @param {Point} towards
 * @returns {Point}
 */
function onRim({ at: [x, y] = [0, 0], node }, [toX, toY]) {
    const angle = Math.atan2(toY - y, toX - x);
    const [across, down] = [Math.cos(angle), Math.sin(angle)];
    const side = node === "transition" ? Math.max(Math.abs(across), Math.abs(down)) : 1;
    return [x + ((RADIUS + 1) / side) * across, y + ((RADIUS + 1) / side) * down];
}

/**
 * Straight from nail to nail, with the corners rounded.
 * @param {Point[]} points
 */
function roundedPath(points) {
    /** @type {(corner: Point, other: Point) => number[]} */
    const near = ([x, y], [toX, toY]) => {
        const share = Math.min(0.5, 10 / Math.hypot(toX - x, toY - y));
        return [x + share * (toX - x), y + share * (toY - y)];
    };
    const corners = points
        .slice(1, -1)
        .map((corner, i) => `L${near(corner, points[i])}Q${corner} ${near(corner, points[i + 2])}`);
    return `M${points[0]}${corners.join("")}L${points.at(-1)}`;
}

/**
 * @param {Drawing} drawing
 * @returns {Sketch}
 */
function sketchAsPlaced(drawing) {
    const centres = drawing.locations.map(({ at }) => /** @type {Point} */ (at));
    const locations = drawing.locations.map(({ labels }, index) => {
        const [x, y] = centres[index];
        const shape = { x: x - RADIUS, y: y - RADIUS, width: 2 * RADIUS, height: 2 * RADIUS };
        return {
            index,
            shape,
            blocks: placedBlocks(labels, [x + RADIUS + 5, y]),
            mark: centres[index],
        };
    });
    const edges = drawing.edges.map(({ source, target, labels, nails }, index) => {
        const [from, to] = [centres[source], centres[target]];
        /** @type {Point[]} */
        const loop = [
            [from[0] - 18, from[1] - 42],
            [from[0] + 18, from[1] - 42],
        ];
        const bends = source === target && nails.length === 0 ? loop : nails;
        const points = [
            onRim(drawing.locations[source], bends[0] ?? to),
            ...bends,
            onRim(drawing.locations[target], bends.at(-1) ?? from),
        ];
        const [a, b] = points.slice((points.length - 1) >> 1);
        const blocks = placedBlocks(labels, [(a[0] + b[0]) / 2 + 5, (a[1] + b[1]) / 2]);
        return { index, path: roundedPath(points), points, blocks };
    });
    return { locations, edges };
}

/**
 * A location of the automatic layout has its labels inside, and its loops on its right.
 * @param {DrawnLocation} location
 * @param {{index: number, blocks: Block[]}[]} loops
 */
function measureLocation(location, loops) {
    const blocks = location.labels.map(wrappedBlock);
    const text = stackSize(location.node === "place" ? [] : blocks);
    const aside = location.node === "place" ? stackSize(blocks).width + 5 : 0;
    const inset = location.haste ? 14 : 0;
    const [width, height] = [
        Math.max(text.width + 24 + inset, 2 * RADIUS),
        Math.max(text.height + 12, 2 * RADIUS),
    ];
    const sizes = loops.map((loop) => stackSize(loop.blocks));
    const rows = sizes.map((size) => Math.max(size.height, LINE) + 8);
    const reach = sizes.reduce((most, size) => Math.max(most, size.width + 46), aside);
    const span = rows.reduce((sum, row) => sum + row, 0);
    return {
        blocks,
        width,
        height,
        inset,
        aside,
        loops,
        rows,
        span,
        room: { left: width / 2, right: width / 2 + reach, height: Math.max(height, span) },
    };
}

/**
 * @param {ReturnType<measureLocation>} measured
 * @param {Post} node
 * @returns {SketchedEdge[]}
 */
function sketchLoops({ loops, rows, span, width }, node) {
    const x = node.x + width / 2;
    let top = node.y - span / 2;
    return loops.map(({ index, blocks }, i) => {
        const y = top + rows[i] / 2;
        top += rows[i];
        /** @type {Point[]} */
        const points = [
            [x - 1, node.y - 5],
            [x + 22, y - 7],
            [x + 38, y - 7],
            [x + 38, y + 7],
            [x + 22, y + 7],
            [x, node.y + 5],
        ];
        return { index, path: roundedPath(points), points, blocks: stack(blocks, x + 44, y) };
    });
}

/**
 * Where an edge meets a location, and a point straight out from there that clears its layer. The
 * edges on one side keep the order of their posts.
 * @param {Post} node
 * @param {Box} shape
 * @param {Post} post
 * @returns {Point[]}
 */
function port(node, shape, post) {
    const side = node.links.filter(({ layer }) => layer === post.layer).sort((a, b) => a.x - b.x);
    const reach = Math.max(6, shape.width / 2 - RADIUS);
    const spacing = Math.min(12, (2 * reach) / Math.max(1, side.length - 1));
    const index = side.indexOf(post);
    const least = node.x - reach + index * spacing;
    const x = Math.min(
        Math.max(post.x, least),
        node.x + reach - (side.length - 1 - index) * spacing,
    );
    const direction = post.layer - node.layer;
    return [
        [x, node.y + (direction * shape.height) / 2],
        [x, node.y + direction * (node.height / 2 + 6)],
    ];
}

/**
 * Runs straight through each layer, and curves between layers.
 * @param {Point[]} points in pairs
 */
function flowingPath(points) {
    const pieces = points.map(([x, y], i) => {
        if (i === 0 || i % 2 === 1) return `${i ? "L" : "M"}${x} ${y}`;
        const [fromX, fromY] = points[i - 1];
        return `C${fromX} ${(fromY + y) / 2} ${x} ${(fromY + y) / 2} ${x} ${y}`;
    });
    return pieces.join("");
}

/**
 * @param {Point[]} exit the port of the source
 * @param {Post[]} posts
 * @param {Point[]} entry the port of the target
 */
function route(exit, posts, entry) {
    const [first] = posts;
    const direction = Math.sign(first.y - exit[0][1]);
    const points = [...exit];
    if (posts.length === 1 && direction === Math.sign(first.y - entry[0][1])) {
        /** @type {Point} */
        const turn = [first.x, first.y - first.height / 2];
        const path = `M${exit[0]}L${exit[1]}Q${exit[1][0]} ${turn[1]} ${turn}Q${entry[1][0]} ${turn[1]} ${entry[1]}L${entry[0]}`;
        return { path, points: [...exit, turn, entry[1], entry[0]] };
    }
    for (const { x, y, height } of posts)
        points.push([x, y - (direction * height) / 2], [x, y + (direction * height) / 2]);
    points.push(entry[1], entry[0]);
    return { path: flowingPath(points), points };
}

/**
 * @param {Drawing} drawing
 * @param {number[]} shown the edges to draw
 * @param {number[]} members the locations to draw, the topmost first
 * @returns {Sketch}
 */
function sketchInLayers(drawing, shown, members, layering = findDepths) {
    const numbers = new Map(members.map((location, number) => [location, number]));
    const edges = shown.map((index) => {
        const { source, target, labels } = drawing.edges[index];
        const blocks = labels.map(wrappedBlock);
        const { width, height } = stackSize(blocks);
        const room = { left: 0, right: width && width + 6, height: height && height + 6 };
        return {
            index,
            blocks,
            room,
            source: numbers.get(source) ?? 0,
            target: numbers.get(target) ?? 0,
        };
    });
    const links = edges.filter(({ source, target }) => source !== target);
    const loops = edges.filter(({ source, target }) => source === target);
    const measures = members.map((location, number) =>
        measureLocation(
            drawing.locations[location],
            loops.filter(({ source }) => source === number),
        ),
    );
    const { nodes, chains } = layOut(
        measures.map(({ room }) => room),
        links,
        layering,
    );
    const locations = measures.map(({ blocks, width, height, inset, aside }, number) => {
        const { x, y } = nodes[number];
        const shape = { x: x - width / 2, y: y - height / 2, width, height };
        /** @type {Point} */
        const mark = [blocks.length > 0 ? shape.x + 14 : x, y];
        return {
            index: members[number],
            shape,
            blocks: aside ? stack(blocks, x + RADIUS + 5, y) : stack(blocks, x + inset / 2, y, 0.5),
            mark,
        };
    });
    const routed = links.map(({ index, blocks, source, target }, i) => {
        const posts = chains[i];
        const exit = port(nodes[source], locations[source].shape, posts[0]);
        const entry = port(nodes[target], locations[target].shape, posts[posts.length - 1]);
        return {
            index,
            ...route(exit, posts, entry),
            blocks: stack(blocks, posts[0].x + 6, posts[0].y),
        };
    });
    return {
        locations,
        edges: [
            ...routed,
            ...measures.flatMap((measured, number) => sketchLoops(measured, nodes[number])),
        ],
    };
}

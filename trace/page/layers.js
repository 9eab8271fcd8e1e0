/* An automatic layout in layers, after Sugiyama. Locations stand on the even layers, by their
 * depth. Each edge is a chain of posts, one on every layer that it crosses, and one
 * post on an odd layer carries its labels, so that no label can overlap anything. */
/* exported layOut, findDepths, findRanks */
"use strict";

const GAP_ACROSS = 16;
const GAP_DOWN = 20;
const SWEEPS = 8;

/**
 * The room that something needs on each side of its axis.
 * @typedef {{left: number, right: number, height: number}} Room
 * @typedef {Room & {layer: number, x: number, y: number, links: Post[]}} Post
 * @typedef {{source: number, target: number, room: Room}} Link
 * @typedef {(successors: number[][]) => Map<number, number>} Layering gives the depths
 */

/**
 * @param {number} count
 * @param {Link[]} links
 */
function findSuccessors(count, links) {
    /** @type {number[][]} */
    const successors = Array.from({ length: count }, () => []);
    for (const { source, target } of links) successors[source].push(target);
    return successors;
}

/**
 * The distance from the first location. What cannot be reached starts again from the top.
 * @type {Layering}
 */
function findDepths(successors) {
    /** @type {Map<number, number>} */
    const depths = new Map();
    for (const root of successors.keys()) {
        const queue = depths.has(root) ? [] : [[root, 0]];
        for (const [node, depth] of queue) {
            if (depths.has(node)) continue;
            depths.set(node, depth);
            for (const next of successors[node]) queue.push([next, depth + 1]);
        }
    }
    return depths;
}

/**
 * Every link but those that close a cycle leads down, so a join stands below all of its branches.
 * @type {Layering}
 */
function findRanks(successors) {
    /** @type {number[]} */
    const finished = [];
    const seen = new Set();
    /** @param {number} node */
    const visit = (node) => {
        if (seen.has(node)) return;
        seen.add(node);
        successors[node].forEach(visit);
        finished.push(node);
    };
    for (const node of successors.keys()) visit(node);
    const order = new Map(
        finished
            .slice()
            .reverse()
            .map((node, position) => [node, position]),
    );
    const ranks = successors.map(() => 0);
    /** @param {number} node */
    const below = (node) =>
        successors[node].filter((next) => (order.get(next) ?? 0) > (order.get(node) ?? 0));
    for (const node of order.keys())
        for (const next of below(node)) ranks[next] = Math.max(ranks[next], ranks[node] + 1);
    for (const node of finished)
        if (ranks[node] === 0 && below(node).length > 0)
            ranks[node] = Math.min(...below(node).map((next) => ranks[next])) - 1;
    return new Map([...seen].map((node) => [node, ranks[node]]));
}

/**
 * The layers that lie between two locations. Neighbours on one layer are joined below it.
 * @param {number} from
 * @param {number} to
 */
function layersBetween(from, to) {
    if (from === to) return [from + 1];
    return Array.from(
        { length: Math.abs(to - from) - 1 },
        (_, i) => from + (i + 1) * Math.sign(to - from),
    );
}

/**
 * Where the posts that `post` is linked to would have it.
 * @param {Post} post
 * @param {Post[]} links
 */
function pull(post, links) {
    return links.length > 0 ? links.reduce((sum, { x }) => sum + x, 0) / links.length : post.x;
}

/**
 * Moves the posts as near to their wishes as their order and room allow, by pooling neighbours that
 * would collide.
 * @param {Post[]} layer
 * @param {number[]} wishes
 */
function settle(layer, wishes) {
    /** @type {{sum: number, size: number}[]} */
    const pools = [];
    let offset = 0;
    const offsets = layer.map(
        (post, i) => (offset += i ? layer[i - 1].right + GAP_ACROSS + post.left : 0),
    );
    for (const [i, wish] of wishes.entries()) {
        let pool = { sum: wish - offsets[i], size: 1 };
        for (
            let last;
            (last = pools.at(-1)) && last.sum / last.size > pool.sum / pool.size;
            pools.pop()
        )
            pool = { sum: last.sum + pool.sum, size: last.size + pool.size };
        pools.push(pool);
    }
    const shifts = pools.flatMap(({ sum, size }) => Array(size).fill(sum / size));
    layer.forEach((post, i) => (post.x = shifts[i] + offsets[i]));
}

/**
 * Sorts each layer by the one before it, up and down in turn, and then shortens the edges.
 * @param {Post[][]} layers
 */
function arrange(layers) {
    for (const layer of layers)
        settle(
            layer,
            layer.map(() => 0),
        );
    for (let sweep = 0; sweep <= SWEEPS; sweep++) {
        const behind = sweep % 2 ? 1 : -1;
        for (const layer of sweep % 2 ? [...layers].reverse() : layers) {
            for (const post of layer)
                post.x = pull(
                    post,
                    post.links.filter((link) => link.layer === post.layer + behind),
                );
            layer.sort((a, b) => a.x - b.x);
            settle(
                layer,
                layer.map(({ x }) => x),
            );
        }
    }
    for (let sweep = 0; sweep < 4 * SWEEPS; sweep++)
        for (const layer of layers)
            settle(
                layer,
                layer.map((post) => pull(post, post.links)),
            );
}

/**
 * Lines up the posts of one edge, if their neighbours leave room for that.
 * @param {Post[]} chain
 * @param {Post[][]} layers
 */
function straighten(chain, layers) {
    let [least, most] = [-Infinity, Infinity];
    for (const post of chain) {
        const layer = layers[post.layer];
        const index = layer.indexOf(post);
        const [left, right] = [layer[index - 1], layer[index + 1]];
        if (left) least = Math.max(least, left.x + left.right + GAP_ACROSS / 2 + post.left);
        if (right) most = Math.min(most, right.x - right.left - GAP_ACROSS / 2 - post.right);
    }
    const x = Math.min(Math.max(pull(chain[0], chain), least), most);
    if (least <= most) for (const post of chain) post.x = x;
}

/**
 * Places the middles of the locations, and of the posts of each link from its source to its target.
 * No link is a loop.
 * @param {Room[]} rooms of the locations
 * @param {Link[]} links
 * @param {Layering} layering
 */
function layOut(rooms, links, layering) {
    /** @type {Post[][]} */
    const layers = [];
    /** @type {(room: Room, layer: number) => Post} */
    const addPost = (room, layer) => {
        const post = { ...room, layer, x: 0, y: 0, links: [] };
        while (layers.length <= layer) layers.push([]);
        layers[layer].push(post);
        return post;
    };
    /** @type {Post[]} */
    const nodes = [];
    for (const [node, depth] of layering(findSuccessors(rooms.length, links)))
        nodes[node] = addPost(rooms[node], 2 * depth);
    const chains = links.map(({ source, target, room }) => {
        const posts = layersBetween(nodes[source].layer, nodes[target].layer).map((layer, i) =>
            addPost(i === 0 ? room : { left: 0, right: 0, height: 0 }, layer),
        );
        [...posts, nodes[target]].reduce((previous, post) => {
            previous.links.push(post);
            post.links.push(previous);
            return post;
        }, nodes[source]);
        return posts;
    });
    arrange(layers);
    for (let sweep = 0; sweep < SWEEPS; sweep++)
        for (const chain of chains) straighten(chain, layers);
    let y = 0;
    for (const layer of layers) {
        const height = layer.reduce((most, post) => Math.max(most, post.height), 0);
        for (const post of layer) Object.assign(post, { y: y + height / 2, height });
        y += height + GAP_DOWN + Math.min(40, 2 * layer.length);
    }
    return { nodes, chains };
}

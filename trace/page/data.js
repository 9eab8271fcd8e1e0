/* The JSON that page.c, gallery.c and plan.c write into the page. Times are in ticks, as strings.
 * Any text may come from a model, so it only ever reaches the document as a text node.
 *
 * The scripts share one scope, in the order of page.html. */
"use strict";

/** @typedef {[x: number, y: number]} Point */

/**
 * @typedef {object} Label
 * @property {"name" | "invariant" | "select" | "guard" | "sync" | "update" | "weight" | "node"} kind
 * @property {string} text
 * @property {Point} [at] its top left corner, if the author placed it
 */

/**
 * @typedef {object} DrawnLocation
 * @property {string} name
 * @property {boolean} isInitial
 * @property {"urgent" | "committed"} [haste]
 * @property {"place" | "transition"} [node] in a net; a place leaves its inside to the tokens
 * @property {Point} [at]
 * @property {Label[]} labels
 */

/** @typedef {{source: number, target: number, labels: Label[], nails: Point[]}} DrawnEdge */
/** @typedef {{locations: DrawnLocation[], edges: DrawnEdge[]}} Drawing */

/**
 * @typedef {object} NodeData
 * @property {string} name unique
 * @property {string} [label] as the author has it
 * @property {Point} [at]
 * @property {number} [page] each has coordinates of its own
 * @property {boolean} [isSilent]
 */

/**
 * Place p is cell p, and the nodes are the places and then the transitions.
 * @typedef {object} NetData
 * @property {NodeData[]} nodes
 * @property {number} placeCount
 * @property {[source: number, target: number, inhibits: boolean, weight: number][]} arcs
 * @property {[arc: [source: number, target: number, inhibits: boolean], nails: Point[]][]} bends
 */

/**
 * The edge is one of the process's drawing, or a transition of the net.
 * @typedef {[process: number, edge: number, channel: ?string, sends: boolean, selections: string]} Move
 */

/**
 * A delay, and then a step. Only the last may be a delay alone.
 * @typedef {object} Step
 * @property {string} delay
 * @property {number[]} stopped the clocks that stand still in the delay
 * @property {Move[]} [moves]
 * @property {number[]} [cells] each changed cell, followed by its new value
 * @property {[clock: number, value: string][]} [clocks]
 * @property {boolean} [faults]
 */

/**
 * @typedef {object} Network
 * @property {[cell: number, drawing: number][]} processes
 * @property {[name: string, initial: number, isBoolean: boolean][]} cells
 * @property {string[]} clocks
 * @property {Drawing[]} drawings
 * @property {NetData} [net] which takes the place of the processes and their drawings
 * @property {string} ticks in one unit of time
 */

/**
 * @typedef {object} Cover
 * @property {string} model
 * @property {Record<string, string>} settings
 * @property {?string} query
 * @property {string} verdict
 * @property {boolean} isGoodNews
 * @property {string} heading
 * @property {string[]} explanation
 */

/** @typedef {{cover: Cover, network: Network, steps: Step[]}} Data */

/* exported readData */
/** @returns {Data} */
function readData() {
    return JSON.parse(byId("data").textContent ?? "");
}

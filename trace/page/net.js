/* A Petri net in a run: the tokens of each frame, what has fired, and what could fire. */
/* exported Net */
"use strict";

const CHANGES_SHOWN = 12;

/**
 * A place or a transition. Its arcs are indices into those of the net.
 * @typedef {Subject & NodeData & {index: number, isPlace: boolean, arcs: number[]}} NetNode
 */

class Net {
    /**
     * @param {NetData} data
     * @param {Run} run
     * @param {Series<number>[]} cells
     */
    constructor({ nodes, placeCount, arcs, bends }, run, cells) {
        this.run = run;
        this.cells = cells;
        const nails = new Map(bends.map(([arc, points]) => [`${arc}`, points]));
        this.arcs = arcs.map(([source, target, inhibits, weight]) => ({
            source,
            target,
            weight,
            inhibits,
            nails: nails.get(`${[source, target, inhibits]}`) ?? [],
        }));
        /** @type {NetNode[]} */
        this.nodes = nodes.map((node, index) => {
            const isPlace = index < placeCount;
            /** @type {Subject} */
            const subject = isPlace
                ? run.cells[index]
                : {
                      name: node.name,
                      frames: [],
                      valueAt: (frame) =>
                          this.isEnabled(this.nodes[index], frame) ? "enabled" : "",
                  };
            return Object.assign(subject, node, { index, isPlace, arcs: [] });
        });
        this.places = this.nodes.slice(0, placeCount);
        this.transitions = this.nodes.slice(placeCount);
        for (const [index, { source, target }] of this.arcs.entries())
            for (const end of [source, target]) this.nodes[end].arcs.push(index);
        for (let frame = 1; frame <= run.lastFrame; frame++)
            this.firedInto(frame)?.frames.push(frame);
    }

    /**
     * @param {number} place
     * @param {number} frame
     */
    tokens(place, frame) {
        return this.cells[place].at(frame);
    }

    /**
     * @param {NetNode} transition
     * @param {number} frame
     */
    isEnabled({ index, arcs }, frame) {
        return arcs.every((arc) => {
            const { source, weight, inhibits } = this.arcs[arc];
            return source === index || this.tokens(source, frame) >= weight !== inhibits;
        });
    }

    /** @param {number} frame */
    marked(frame) {
        return this.places.filter(({ index }) => this.tokens(index, frame) > 0);
    }

    /** @param {number} frame */
    enabled(frame) {
        return this.transitions.filter((transition) => this.isEnabled(transition, frame));
    }

    /** @param {number} frame */
    firedInto(frame) {
        const [move] = this.run.movesInto(frame);
        return move ? this.transitions[move[1]] : undefined;
    }

    /**
     * The places that the step into a frame changed.
     * @param {number} frame
     */
    changesInto(frame) {
        return new Set([...this.run.changesInto(frame)].slice(1));
    }

    /** @param {number} frame */
    describeFiring(frame) {
        const changes = [...this.changesInto(frame)];
        const words = changes
            .slice(0, CHANGES_SHOWN)
            .map(({ name, valueAt }) => `${name}=${valueAt(frame)}`);
        if (changes.length > CHANGES_SHOWN)
            words.push(`and ${changes.length - CHANGES_SHOWN} more`);
        return [
            html("b", {}, [this.firedInto(frame)?.name ?? ""]),
            words.length > 0 ? `: ${words.join(", ")}` : "",
        ];
    }

    /**
     * The nodes at the other ends of a node's arcs.
     * @param {NetNode} node
     */
    neighbours({ index, arcs }) {
        return arcs.map((arc) => this.nodes[this.arcs[arc].source + this.arcs[arc].target - index]);
    }
}

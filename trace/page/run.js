/* A run is a row of frames: frame 0 is the initial state, and frame k follows the k-th step. Each
 * cell and clock keeps only the frames that change it, so any frame can be read at once. */
/* exported Run */
"use strict";

/**
 * The frames at which something was set, and what to.
 * @template T
 */
class Series {
    /** @param {T} initial */
    constructor(initial) {
        this.frames = [0];
        this.values = [initial];
    }

    /**
     * @param {number} frame no earlier than the last
     * @param {T} value
     */
    set(frame, value) {
        if (this.frames.at(-1) === frame) this.values.pop();
        else this.frames.push(frame);
        this.values.push(value);
    }

    /** @param {number} frame */
    at(frame) {
        return this.values[countUpTo(this.frames, frame) - 1];
    }
}

/**
 * @param {number[]} ascending
 * @param {number} limit
 */
function countUpTo(ascending, limit) {
    let [low, high] = [0, ascending.length];
    while (low < high) {
        const middle = (low + high) >> 1;
        if (ascending[middle] <= limit) low = middle + 1;
        else high = middle;
    }
    return low;
}

/**
 * A process, variable or clock.
 * @typedef {object} Subject
 * @property {string} name
 * @property {number[]} frames those in which it moves or is set, in order
 * @property {(frame: number) => string} valueAt
 * @property {(frame: number) => string} [valueBefore] the step into a frame, if delays change it
 */

/** @typedef {Subject & {drawing: Drawing, locationAt: (frame: number) => number}} Process */

class Run {
    /** @param {Data} data */
    constructor({ network, steps }) {
        this.steps = steps;
        this.lastFrame = steps.length;
        this.stepCount = steps.filter((step) => step.moves).length;
        this.ticks = BigInt(network.ticks);
        this.times = [0n];

        const cells = network.cells.map(([, initial]) => new Series(initial));
        /** The time at which each clock would have been 0. */
        const origins = network.clocks.map(() => new Series(0n));
        /** @type {Subject[]} */
        this.cells = network.cells.map(([name, , isBoolean], cell) => ({
            name,
            frames: cells[cell].frames,
            valueAt: (frame) =>
                `${isBoolean ? cells[cell].at(frame) !== 0 : cells[cell].at(frame)}`,
        }));
        /** @type {Subject[]} */
        this.clocks = network.clocks.map((name, clock) => ({
            name,
            frames: [],
            valueAt: (frame) => this.timeText(this.times[frame] - origins[clock].at(frame)),
            valueBefore: (frame) =>
                this.timeText(
                    this.times[steps[frame - 1].stopped.includes(clock) ? frame - 1 : frame] -
                        origins[clock].at(frame - 1),
                ),
        }));
        /** @type {Process[]} */
        this.processes = network.processes.map(([cell, index]) => {
            const drawing = network.drawings[index];
            /** @type {Process} */
            const process = {
                name: network.cells[cell][0],
                frames: [],
                drawing,
                locationAt: (frame) => cells[cell].at(frame),
                valueAt: (frame) => drawing.locations[cells[cell].at(frame)].name,
            };
            this.cells[cell] = process;
            return process;
        });
        this.variables = this.cells.filter((subject) => !("drawing" in subject));
        steps.forEach((step, index) => this.record(step, index + 1, cells, origins));
        this.net = network.net ? new Net(network.net, this, cells) : null;
    }

    /**
     * @param {Step} step
     * @param {number} frame
     * @param {Series<number>[]} cells
     * @param {Series<bigint>[]} origins
     */
    record(step, frame, cells, origins) {
        const delay = BigInt(step.delay);
        const now = this.times[frame - 1] + delay;
        this.times.push(now);
        for (const clock of step.stopped)
            origins[clock].set(frame, origins[clock].at(frame) + delay);
        for (const [clock, value] of step.clocks ?? []) {
            origins[clock].set(frame, now - BigInt(value));
            this.clocks[clock].frames.push(frame);
        }
        const changes = step.cells ?? [];
        for (let i = 0; i < changes.length; i += 2) cells[changes[i]].set(frame, changes[i + 1]);
        for (const [process] of step.moves ?? []) this.processes[process].frames.push(frame);
    }

    /** @param {number} frame */
    movesInto(frame) {
        return this.steps[frame - 1]?.moves ?? [];
    }

    /**
     * The delay that a frame starts with, or null.
     * @param {number} frame
     */
    delayInto(frame) {
        const delay = frame > 0 ? this.times[frame] - this.times[frame - 1] : 0n;
        return delay > 0n ? this.timeText(delay) : null;
    }

    /**
     * What the step into a frame moved or set.
     * @param {number} frame
     */
    changesInto(frame) {
        const step = this.steps[frame - 1];
        return new Set([
            ...this.movesInto(frame).map(([process]) => this.processes[process]),
            ...(step?.cells ?? []).filter((_, i) => i % 2 === 0).map((cell) => this.cells[cell]),
            ...(step?.clocks ?? []).map(([clock]) => this.clocks[clock]),
        ]);
    }

    /**
     * In lowest terms, such as "7/2".
     * @param {bigint} amount in ticks
     */
    timeText(amount) {
        let [divisor, rest] = [this.ticks, amount];
        while (rest > 0n) [divisor, rest] = [rest, divisor % rest];
        return divisor === this.ticks
            ? `${amount / divisor}`
            : `${amount / divisor}/${this.ticks / divisor}`;
    }
}

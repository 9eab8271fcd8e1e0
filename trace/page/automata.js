/* The automata on show: all of them while they are few, and otherwise the one that is followed and
 * those that move. A net is the figure of its only process. */
/* exported Automata */
"use strict";

const MAX_FIGURES = 8;
const LEGIBLE = 0.75; /* the least scale that fitting goes down to */
const FIGURE_TRIM = { width: 12, height: 36 }; /* its border, caption and gap */

/**
 * A wide picture shrinks by itself, and leaves the others their size.
 * @param {number} scale
 * @param {Box} box
 * @param {number} width
 */
function narrowed(scale, box, width) {
    return Math.max(LEGIBLE, Math.min(scale, (width - FIGURE_TRIM.width) / box.width));
}

/**
 * Whether pictures at this scale, wrapped into rows, fit the room.
 * @param {Box[]} boxes
 * @param {number} scale
 * @param {{width: number, height: number}} room
 */
function fitsInRows(boxes, scale, room) {
    let [x, top, bottom] = [0, 0, 0];
    for (const box of boxes) {
        const width = Math.min(box.width * scale + FIGURE_TRIM.width, room.width);
        if (x + width > room.width) [x, top] = [0, bottom];
        x += width;
        bottom = Math.max(
            bottom,
            top + box.height * narrowed(scale, box, room.width) + FIGURE_TRIM.height,
        );
    }
    return bottom <= room.height;
}

class Automata {
    /**
     * @param {Run} run
     * @param {Controls} controls
     */
    constructor(run, controls) {
        this.run = run;
        this.controls = controls;
        this.pane = byId("automata");
        this.zoom = 1;
        this.followsAuthor = true;
        /** @type {Map<Process, Figure | NetFigure>} */
        this.figures = new Map();
        new ResizeObserver(() => this.fit()).observe(this.pane);
    }

    /**
     * In the model's order, so that a process that keeps moving keeps its place.
     * @param {number} frame
     * @param {?Subject} followed
     */
    choose(frame, followed) {
        const { run } = this;
        if (run.processes.length <= MAX_FIGURES) return run.processes;
        const moves = run
            .movesInto(Math.max(1, Math.min(frame, run.stepCount)))
            .slice(0, MAX_FIGURES);
        const movers = moves
            .map(([process]) => process)
            .sort((a, b) => a - b)
            .map((process) => run.processes[process]);
        const chosen = new Set([
            ...run.processes.filter((process) => process === followed),
            ...movers,
        ]);
        return chosen.size > 0 ? [...chosen] : run.processes.slice(0, MAX_FIGURES);
    }

    /** @param {Process} process */
    makeFigure(process) {
        return this.run.net
            ? new NetFigure(this.run.net, this.controls, this.followsAuthor)
            : new Figure(process, this.controls, this.followsAuthor);
    }

    /**
     * @param {number} frame
     * @param {?Subject} followed
     */
    show(frame, followed) {
        const { run } = this;
        const chosen = this.choose(frame, followed);
        const taken = new Map(
            run.movesInto(frame).map(([process, edge]) => [run.processes[process], edge]),
        );
        const before = [...this.figures.keys()];
        this.figures = new Map(
            chosen.map((process) => [
                process,
                this.figures.get(process) ?? this.makeFigure(process),
            ]),
        );
        for (const [process, figure] of this.figures)
            figure.show(frame, taken.get(process), followed);
        if (before.length !== chosen.length || before.some((process, i) => process !== chosen[i])) {
            this.pane.replaceChildren(...[...this.figures.values()].map(({ element }) => element));
            const note = `${chosen.length} of ${run.processes.length} processes. Click another in the state to see it.`;
            if (chosen.length < run.processes.length)
                this.pane.append(html("p", { class: "note" }, [note]));
        }
        this.fit();
        if (taken.size > 0) this.pane.scrollTop = 0;
    }

    /** It takes effect when the next frame is shown. */
    switchLayout() {
        this.followsAuthor = !this.followsAuthor;
        this.figures.clear();
    }

    /** @param {number} factor 0 to fit them again */
    zoomBy(factor) {
        this.zoom = factor ? Math.min(6, Math.max(0.1, this.zoom * factor)) : 1;
        this.fit();
    }

    fit() {
        const figures = [...this.figures.values()];
        const boxes = figures.map(({ bounds }) => bounds);
        const room = { width: this.pane.clientWidth - 12, height: this.pane.clientHeight - 28 };
        let scale = 1.15;
        while (scale > LEGIBLE && !fitsInRows(boxes, scale, room)) scale -= 0.025;
        this.pane.classList.toggle("crowded", !fitsInRows(boxes, scale * this.zoom, room));
        for (const figure of figures)
            figure.resize(narrowed(scale, figure.bounds, room.width) * this.zoom);
        for (const figure of figures) figure.reveal();
    }
}

/* The sequence chart: a row for each frame, and a lifeline for each process that moves. Only the
 * rows in view exist. */
/* exported Chart */
"use strict";

const HEADS = 30;
const NARROWEST_LANE = 72;
const BOX = 20;
const BOX_MIDDLE = 31; /* below the top of its row */

class Chart {
    /**
     * @param {Run} run
     * @param {Controls} controls
     */
    constructor(run, controls) {
        this.run = run;
        this.controls = controls;
        this.lanes = new Lanes(run);
        /* Shared lanes have names above their boxes, so the channels go below. */
        this.rowHeight = this.lanes.areShared ? 60 : 46;
        this.frame = 0;
        /** @type {?Subject} */
        this.followed = null;
        this.gutter = 22 + textWidth(`${run.lastFrame}`) + (run.times[run.lastFrame] > 0n ? 14 : 0);
        const width = this.gutter + this.lanes.count * this.wantedLaneWidth();
        byId("story").style.setProperty("--chart-width", `${width + 16}px`);
        this.scroller = new Scroller("chart", () => this.paint());
    }

    wantedLaneWidth() {
        const sample = this.lanes.within(0, 200).map((stay) => stay.process);
        const drawings = new Set(sample.map((process) => process.drawing));
        const names = [
            ...sample,
            ...[...drawings].flatMap((drawing) => drawing.locations.slice(0, 50)),
        ];
        return Math.min(
            170,
            names.reduce((width, { name }) => Math.max(width, textWidth(name, true) + 40), 104),
        );
    }

    /**
     * @param {number} frame
     * @param {?Subject} followed
     */
    show(frame, followed) {
        const { scroller } = this;
        this.frame = frame;
        this.followed = followed;
        this.measure();
        const margin = Math.max(
            0,
            Math.min(2 * this.rowHeight, (scroller.visible - HEADS - this.rowHeight) / 2),
        );
        const least = HEADS + (frame + 1) * this.rowHeight + margin - scroller.visible;
        scroller.top = Math.min(Math.max(scroller.top, least), frame * this.rowHeight - margin);
        this.revealLanes(this.places(frame).map(({ x }) => x));
        this.paint();
    }

    /** @param {number[]} middles */
    revealLanes(middles) {
        const { pane } = this.scroller;
        const least = Math.max(...middles) + this.pitch / 2 - pane.clientWidth;
        pane.scrollLeft = Math.min(
            Math.max(pane.scrollLeft, least),
            Math.min(...middles) - this.pitch / 2 - this.gutter,
        );
    }

    /** Lanes stretch to fill the pane, and shrink somewhat before they scroll. */
    get pitch() {
        const fitting =
            (this.scroller.pane.clientWidth - this.gutter) / Math.max(1, this.lanes.count);
        return Math.floor(Math.max(fitting, NARROWEST_LANE));
    }

    measure() {
        const width = Math.max(
            this.gutter + this.lanes.count * this.pitch,
            this.scroller.pane.clientWidth,
        );
        this.scroller.extent.style.width = `${width}px`;
        this.scroller.setHeight(HEADS + (this.run.lastFrame + 1) * this.rowHeight + 8);
        return width;
    }

    /** @param {Stay} stay */
    middle(stay) {
        return Math.round(this.gutter + (stay.lane + 0.5) * this.pitch);
    }

    /**
     * The moves into a frame that have a lane.
     * @param {number} frame
     */
    places(frame) {
        const stays = this.lanes.within(frame, frame);
        return this.run.movesInto(frame).flatMap((move) => {
            const stay = stays.find(({ process }) => process === this.run.processes[move[0]]);
            return stay ? [{ move, stay, x: this.middle(stay) }] : [];
        });
    }

    paint() {
        const width = this.measure();
        const { top, visible } = this.scroller;
        const first = Math.floor(top / this.rowHeight);
        const last = Math.min(this.run.lastFrame, Math.floor((top + visible) / this.rowHeight));
        const frames = Array.from({ length: last - first + 1 }, (_, i) => first + i);
        /** @param {number} frame */
        const rowTop = (frame) => HEADS + frame * this.rowHeight - top;
        const lifelines = this.lanes.within(first, last).map((stay) => {
            const x = this.middle(stay);
            const [y1, y2] = [
                Math.max(0, rowTop(stay.first) + BOX_MIDDLE),
                Math.min(visible, rowTop(stay.last) + BOX_MIDDLE),
            ];
            return svg("line", { class: "lifeline", x1: x, x2: x, y1, y2 });
        });
        const rows = frames.map((frame) => this.row(frame, rowTop(frame), width));
        this.scroller.window.replaceChildren(
            svg("svg", { width, height: visible }, [
                ...frames.map((frame) => this.band(frame, rowTop(frame), width)),
                svg("g", { class: "over" }, [...(this.run.net ? [] : lifelines), ...rows]),
                svg("rect", {
                    class: "heads",
                    x: -1,
                    y: -1,
                    width: width + 2,
                    height: HEADS + 0.5,
                }),
                ...this.lanes.within(first, first).map((stay) => this.head(stay)),
            ]),
        );
    }

    /**
     * @param {number} frame
     * @param {number} y
     * @param {number} width
     */
    band(frame, y, width) {
        const band = svg("rect", {
            class: frame === this.frame ? "band current" : "band",
            y,
            width,
            height: this.rowHeight,
        });
        band.addEventListener("click", () => this.controls.goTo(frame));
        return band;
    }

    /** @param {Stay} stay */
    head(stay) {
        const { process } = stay;
        const head = svg(
            "text",
            {
                class: process === this.followed ? "head followed" : "head",
                x: this.middle(stay),
                y: 19,
            },
            [clipped(process.name, this.pitch - 6, true), svg("title", {}, [process.name])],
        );
        head.addEventListener("click", () => this.controls.follow(process));
        return head;
    }

    /**
     * @param {number} frame
     * @param {number} y
     * @param {number} width
     */
    row(frame, y, width) {
        const { run } = this;
        const row = svg("g", { transform: `translate(0 ${y})` });
        row.classList.toggle("current", frame === this.frame);
        row.classList.toggle("faults", run.steps[frame - 1]?.faults ?? false);
        const delay = run.delayInto(frame);
        if (delay) {
            const x1 = textWidth(`wait ${delay}`) + 8;
            row.append(
                svg("line", { class: "pause", x1, x2: width, y1: 1.5, y2: 1.5 }),
                svg("text", { class: "delay", x: 6, y: 5 }, [`wait ${delay}`]),
            );
        }
        if (frame <= run.stepCount)
            row.append(
                svg("text", { class: "number", x: this.gutter / 2, y: BOX_MIDDLE + 4 }, [
                    `${frame}`,
                ]),
            );
        const places = this.places(frame);
        const stays = frame === 0 ? this.lanes.within(0, 0) : places.map(({ stay }) => stay);
        row.append(
            ...this.messages(places, frame),
            ...stays.flatMap((stay) => this.box(stay, frame)),
        );
        return row;
    }

    /**
     * @param {Stay} stay
     * @param {number} frame
     */
    boxText(stay, frame) {
        const hasNeighbour =
            frame === 0 ||
            this.places(frame).some((place) => Math.abs(place.stay.lane - stay.lane) === 1);
        const room = (hasNeighbour || this.run.net ? 1 : 1.3) * this.pitch - 24;
        const entered = this.run.net
            ? (this.run.net.firedInto(frame)?.name ?? "start")
            : stay.process.valueAt(frame);
        const text = clipped(this.run.steps[frame - 1]?.faults ? "faults" : entered, room);
        return { text, half: Math.max(14, textWidth(text) / 2 + 8) };
    }

    /**
     * The location that a process has entered, under its name if it is new to its lane; or the
     * transition that has fired.
     * @param {Stay} stay
     * @param {number} frame
     */
    box(stay, frame) {
        const x = this.middle(stay);
        const { text, half } = this.boxText(stay, frame);
        const parts = [
            svg("rect", {
                class: "box",
                x: x - half,
                y: BOX_MIDDLE - BOX / 2,
                width: 2 * half,
                height: BOX,
                rx: BOX / 2,
            }),
            svg("text", { x, y: BOX_MIDDLE + 4 }, [text]),
        ];
        if (this.lanes.areShared && stay.first === frame) {
            const kind = stay.process === this.followed ? "owner followed" : "owner";
            parts.push(
                svg("text", { class: kind, x, y: 17 }, [
                    clipped(stay.process.name, this.pitch - 6),
                ]),
            );
        }
        return parts;
    }

    /**
     * What a step of one process set, as far as there is room.
     * @param {number} frame
     * @param {number} x
     * @param {number} y
     */
    effect(frame, x, y) {
        const changes = [...this.run.changesInto(frame)].slice(1, 6);
        const words = changes.map(
            ({ name, valueAt }) =>
                `${this.run.net ? name : name.replace(/.*(\.|->)/, "")}=${valueAt(frame)}`,
        );
        const fitting = words.filter(
            (_, i) => textWidth(words.slice(0, i + 1).join(", ")) <= this.pitch,
        );
        const text = [...fitting, ...(fitting.length < words.length ? ["…"] : [])].join(", ");
        return svg("text", { class: "effect", x, y }, [text]);
    }

    /**
     * Arrows from the sender to each receiver. A vector has no sender, so its line has no tips.
     * @param {{move: Move, stay: Stay, x: number}[]} places
     * @param {number} frame
     */
    messages(places, frame) {
        const sender = places.find(({ move: [, , , sends] }) => sends);
        const origin = sender ?? places[0];
        const channels = [...new Set(places.map(({ move: [, , channel] }) => channel))].filter(
            Boolean,
        );
        const y = this.lanes.areShared ? BOX_MIDDLE + 22 : 17;
        if (channels.length === 0) return origin ? [this.effect(frame, origin.x, y)] : [];
        const others = places.filter((place) => place !== origin);
        const parts = others.flatMap(({ stay, x }) => {
            const end = x - Math.sign(x - origin.x) * (this.boxText(stay, frame).half + 2);
            const line = svg("path", { class: "message", d: `M${origin.x} ${BOX_MIDDLE}H${end}` });
            return sender ? [line, arrowTip([origin.x, BOX_MIDDLE], [end, BOX_MIDDLE])] : [line];
        });
        const unseen = this.run.movesInto(frame).length - places.length;
        const text =
            clipped(channels.join(", "), 1.5 * this.pitch) +
            (unseen > 0 ? `, to ${unseen} more` : "");
        const x = origin.x + (Math.sign((others[0] ?? origin).x - origin.x) * this.pitch) / 2;
        return [...parts, svg("text", { class: "channel", x, y }, [text])];
    }
}

/* Holds the current frame and what is followed, and shows them in every view. */
"use strict";

/** @param {Cover} cover */
function showCover({ model, settings, query, verdict, isGoodNews, heading, explanation }) {
    const origin = [
        model,
        ...Object.entries(settings).map(([name, value]) => `${name}=${value}`),
    ].join(" ");
    document.title = printable(`${model.split("/").at(-1)}: ${query ?? verdict}`);
    document.body.classList.toggle("good-news", isGoodNews);
    byId("verdict").append(verdict);
    byId("query").append(printable(query ?? "A run to a fault"));
    byId("model").append(printable(origin));
    byId("model").title = printable(origin);
    const ending = byId("ending");
    ending.hidden = explanation.length === 0;
    ending.firstElementChild?.append(heading);
    ending.lastElementChild?.append(...explanation.map((line) => html("p", {}, [line])));
}

/**
 * The step into a frame, much as the terminal has it.
 * @param {Run} run
 * @param {number} frame
 */
function describeStep(run, frame) {
    const delay = run.delayInto(frame);
    const moves = run.net ? [] : run.movesInto(frame);
    /** @type {(HTMLElement | string)[]} */
    const parts = frame === 0 ? ["The initial state. Step with the arrow keys."] : [];
    if (run.net && frame > 0) parts.push(...run.net.describeFiring(frame));
    if (delay) parts.push(html("span", { class: "invariant" }, [`wait ${delay} `]));
    for (const [i, [number, edge, channel, , selections]] of moves
        .slice(0, MOVES_SHOWN)
        .entries()) {
        const { name, drawing } = run.processes[number];
        const { source, target } = drawing.edges[edge];
        if (i > 0) parts.push(", ");
        if (channel && channel !== moves[i - 1]?.[2])
            parts.push(html("span", { class: "sync" }, [`[${channel}] `]));
        parts.push(
            html("b", {}, [name]),
            `: ${drawing.locations[source].name} → ${drawing.locations[target].name}`,
        );
        if (selections) parts.push(html("span", { class: "select" }, [` ${selections}`]));
    }
    if (moves.length > MOVES_SHOWN) parts.push(`, and ${moves.length - MOVES_SHOWN} more`);
    if (run.steps[frame - 1]?.faults) parts.push(html("span", { class: "fault" }, [" faults"]));
    return html("span", {}, parts);
}

class Controls {
    /** @param {Run} run */
    constructor(run) {
        this.run = run;
        this.frame = 0;
        /** @type {?Subject} */
        this.followed = null;
        this.slider = /** @type {HTMLInputElement} */ (byId("slider"));
        this.slider.max = `${run.lastFrame}`;
        this.automata = new Automata(run, this);
        this.views = [new Chart(run, this), this.automata, new StateList(run, this)];
        this.addressTimer = 0;
    }

    /** @param {number} frame which may be out of range */
    goTo(frame) {
        const { run } = this;
        this.frame = frame = Math.max(0, Math.min(frame, run.lastFrame));
        this.slider.value = `${frame}`;
        const step =
            frame > run.stepCount ? "After the last step" : `Step ${frame} of ${run.stepCount}`;
        byId("place").textContent =
            run.clocks.length > 0 ? `${step}, time ${run.timeText(run.times[frame])}` : step;
        byId("step").replaceChildren(describeStep(run, frame));
        for (const view of this.views) view.show(frame, this.followed);
        /* Browsers limit how often the address may change. */
        clearTimeout(this.addressTimer);
        this.addressTimer = setTimeout(() => history.replaceState(null, "", `#${frame}`), 300);
    }

    /** @param {Subject} subject which is let go if it is followed already */
    follow(subject) {
        this.followed = subject === this.followed ? null : subject;
        this.goTo(this.frame);
    }

    /**
     * To the next or previous frame that changes what is followed.
     * @param {1 | -1} direction
     */
    skip(direction) {
        const frames = this.followed?.frames ?? [];
        const index =
            direction > 0 ? countUpTo(frames, this.frame) : countUpTo(frames, this.frame - 1) - 1;
        this.goTo(frames[index] ?? this.frame);
    }

    /**
     * Returns whether the key means anything.
     * @param {string} key
     */
    press(key) {
        /** @type {Record<string, number | undefined>} */
        const strides = {
            ArrowRight: 1,
            ArrowDown: 1,
            j: 1,
            ArrowLeft: -1,
            ArrowUp: -1,
            k: -1,
            PageDown: 10,
            PageUp: -10,
            End: Infinity,
            Home: -Infinity,
        };
        /** @type {Record<string, (() => void) | undefined>} */
        const actions = {
            n: () => this.skip(1),
            p: () => this.skip(-1),
            "+": () => this.automata.zoomBy(1.2),
            "=": () => this.automata.zoomBy(1.2),
            "-": () => this.automata.zoomBy(1 / 1.2),
            0: () => this.automata.zoomBy(0),
            l: () => {
                this.automata.switchLayout();
                this.goTo(this.frame);
            },
            "/": () => byId("filter").focus(),
            "?": () => byId("help").togglePopover(),
        };
        const stride = strides[key];
        if (stride) this.goTo(this.frame + stride);
        actions[key]?.();
        return key in strides || key in actions;
    }

    listen() {
        const buttons = { first: "Home", back: "ArrowLeft", forward: "ArrowRight", last: "End" };
        for (const [id, key] of Object.entries(buttons))
            byId(id).addEventListener("click", () => this.press(key));
        this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber));
        window.addEventListener("hashchange", () => this.goToAddress());
        document.addEventListener("keydown", (event) => {
            if (event.target === byId("filter")) {
                if (event.key === "Enter" || event.key === "Escape") byId("filter").blur();
            } else if (!event.ctrlKey && !event.metaKey && !event.altKey && this.press(event.key)) {
                event.preventDefault();
            }
        });
    }

    goToAddress() {
        this.goTo(parseInt(location.hash.slice(1), 10) || 0);
    }
}

function main() {
    const data = readData();
    showCover(data.cover);
    const controls = new Controls(new Run(data));
    controls.listen();
    controls.goToAddress();
}

main();

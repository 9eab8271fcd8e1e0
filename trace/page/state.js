/* The state as a list: what the step changed, then every location, variable and clock, or every
 * place and transition. Only the lines in view exist. */
/* exported StateList */
"use strict";

const ITEM = 22;

class StateList {
    /**
     * @param {Run} run
     * @param {Controls} controls
     */
    constructor(run, controls) {
        this.run = run;
        this.controls = controls;
        this.frame = 0;
        /** @type {?Subject} */
        this.followed = null;
        /** @type {Set<Subject>} */
        this.changes = new Set();
        this.filter = /** @type {HTMLInputElement} */ (byId("filter"));
        this.everything = this.listEverything();
        /** @type {(Subject | string)[]} */
        this.highlights = [];
        this.scroller = new Scroller("values", () => this.paint());
        this.filter.addEventListener("input", () => {
            this.everything = this.listEverything();
            this.scroller.top = 0;
            this.show(this.frame, this.followed);
        });
    }

    /**
     * The subjects that pass the filter, under their heading.
     * @param {string} heading
     * @param {Subject[]} subjects
     */
    section(heading, subjects) {
        const wanted = this.filter.value.trim().toLowerCase();
        const found = wanted
            ? subjects.filter(({ name }) => name.toLowerCase().includes(wanted))
            : subjects;
        return found.length > 0 ? [heading, ...found] : [];
    }

    listEverything() {
        const { processes, variables, clocks, net } = this.run;
        if (net)
            return [
                ...this.section("Places", net.places),
                ...this.section("Transitions", net.transitions),
            ];
        return [
            ...this.section("Locations", processes),
            ...this.section("Variables", variables),
            ...this.section("Clocks", clocks),
        ];
    }

    /**
     * A list that fits its pane needs no summary, which would only make it jump.
     * @param {number} frame
     * @param {?Subject} followed
     */
    show(frame, followed) {
        const { scroller } = this;
        const { net } = this.run;
        this.frame = frame;
        this.followed = followed;
        this.changes = (net ?? this.run).changesInto(frame);
        const [top, before] = [scroller.top, this.highlights.length];
        const fits = this.everything.length * ITEM <= scroller.pane.clientHeight;
        this.highlights = fits
            ? []
            : [
                  ...this.section("Following", followed ? [followed] : []),
                  ...this.section("Changed", [...this.changes]),
                  ...this.section("Marked", net?.marked(frame) ?? []),
                  ...this.section("Enabled", net?.enabled(frame) ?? []),
              ];
        scroller.setHeight((this.highlights.length + this.everything.length) * ITEM);
        if (top > before * ITEM) scroller.top = top + (this.highlights.length - before) * ITEM;
        this.paint();
    }

    paint() {
        const { scroller, highlights, everything } = this;
        const count = highlights.length + everything.length;
        scroller.setHeight(count * ITEM);
        const first = Math.floor(scroller.top / ITEM);
        const length = Math.min(count - first, Math.ceil(scroller.visible / ITEM) + 1);
        const lines = Array.from({ length }, (_, i) =>
            this.line(highlights[first + i] ?? everything[first + i - highlights.length]),
        );
        lines[0]?.style.setProperty("margin-top", `${first * ITEM - scroller.top}px`);
        scroller.window.replaceChildren(...lines);
    }

    /** @param {Subject | string} subject or a heading */
    line(subject) {
        if (typeof subject === "string") return html("h2", {}, [subject]);
        const value = subject.valueAt(this.frame);
        const isChanged = this.changes.has(subject);
        const former = isChanged
            ? (subject.valueBefore?.(this.frame) ?? subject.valueAt(this.frame - 1))
            : value;
        const line = html(
            "div",
            {
                title: printable(
                    `${subject.name}: ${former === value ? "" : `${former} → `}${value}`,
                ),
            },
            [
                html("span", {}, [subject.name]),
                ...(former === value ? [] : [html("del", {}, [former])]),
                html("b", {}, [value]),
            ],
        );
        line.classList.toggle("changed", isChanged);
        line.classList.toggle("followed", subject === this.followed);
        line.addEventListener("click", () => this.controls.follow(subject));
        return line;
    }
}

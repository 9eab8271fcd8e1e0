/* Opens pages that dowser writes in a headless Chromium, and uses them. `.ci/check-page` runs it. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("../../../", import.meta.url));
const { chromium } = createRequire(path.join(root, "trace/page/"))("playwright-core");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "dowser-page-"));
const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
});
const press = fs.readFileSync(path.join(root, "tests/trace/fixtures/press.xml"), "utf8");

after(async () => {
    await browser.close();
    fs.rmSync(folder, { recursive: true });
});

/** Runs a command on a model, and returns what it printed. */
function dowser(command, model, ...rest) {
    fs.writeFileSync(path.join(folder, "model"), model);
    return spawnSync(process.env.DOWSER, [command, "model", ...rest], {
        cwd: folder,
        encoding: "utf8",
    }).stdout;
}

/** Opens the page of a command. The test fails if that page has an error or asks for anything. */
async function open(context, ...command) {
    const file = path.join(folder, "page.html");
    fs.rmSync(file, { force: true });
    dowser(...command, "--trace", file);
    const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
    const mishaps = [];
    page.on("pageerror", (error) => mishaps.push(error.stack));
    page.on("console", (message) => mishaps.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || mishaps.push(request.url()));
    context.after(async () => {
        await page.close();
        assert.deepEqual(mishaps, []);
    });
    await page.goto(pathToFileURL(file).href);
    return page;
}

const check = (context, model, query) =>
    open(context, "check", model, "--query", query, "--search", "bfs", "--threads", "1");

const texts = (page, selector) => page.locator(selector).allTextContents();

/** The lines of the state as "name=value". */
const state = (page, selector = "div") =>
    page
        .locator(`#values-window > ${selector}`)
        .evaluateAll((lines) =>
            lines.map((line) => `${line.firstChild.textContent}=${line.lastChild.textContent}`),
        );

async function pressKeys(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
}

test("the keys step through the chart, the automata and the state", async (context) => {
    const page = await check(context, press, "E<> sheets == 2 && x > 9");
    assert.deepEqual(await texts(page, "#chart .head > title"), ["Press", "Left", "Right"]);
    assert.deepEqual(await texts(page, "#chart .delay"), ["wait 2", "wait 3", "wait 5"]);
    assert.equal(await page.locator("#chart .tip").count(), 2);

    await pressKeys(page, "ArrowRight", "j");
    assert.deepEqual(await state(page, ".changed"), [
        "Press=Done",
        "Left=Rung",
        "Right=Rung",
        "sheets=2",
    ]);
    assert.deepEqual(await texts(page, ".active tspan"), [
        "Done",
        "x <= 9",
        "Rung",
        "Rung",
        "Asleep",
    ]);
    assert.deepEqual(await texts(page, ".taken tspan"), ["ring!", "sheets = 2", "ring?", "ring?"]);

    await pressKeys(page, "End");
    assert.equal(await page.textContent("#place"), "After the last step, time 10");
    assert.deepEqual(await texts(page, "#ending p"), ["sheets == 2", "x > 9, as x = 10"]);
    await pressKeys(page, "Home");
    assert.deepEqual((await state(page)).slice(-2), ["sheets=0", "x=0"]);
});

test("an automaton has its author's layout, or else one without overlaps", async (context) => {
    const page = await check(context, press, "E<> sheets == 2");
    const figure = page.locator("figure").first();
    const corner = await figure
        .locator(".location > rect")
        .last()
        .evaluate((rect) => [rect.x.baseVal.value, rect.y.baseVal.value]);
    assert.deepEqual(corner, [160 - 13, 120 - 13]);
    assert.equal(await figure.locator('.shaft[d*="Q80,-40"]').count(), 1);

    await pressKeys(page, "l");
    const boxes = await figure
        .locator(".wash, .location > rect:first-child")
        .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().toJSON()));
    const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    assert.equal(boxes.length, 12);
    assert.ok(boxes.every((a, i) => boxes.slice(0, i).every((b) => !overlap(a, b))));
});

test("names and comments stay text", async (context) => {
    const markup = "</script><!--<img src=x onerror=alert(1)>";
    const escaped = markup.replaceAll("<", "&lt;");
    const model = press
        .replace(">Done<", `>${escaped}&#x9b;&#x202e;<`)
        .replace("sheets = 2", `sheets = 2 // ${escaped}`);
    const page = await check(context, model, "E<> sheets == 2");
    await pressKeys(page, "End");
    assert.equal(await page.locator("img").count(), 0);
    assert.equal((await texts(page, ".active tspan"))[0], `${markup}<U+009B><U+202E>`);
    assert.equal((await texts(page, ".taken title"))[1], `sheets = 2 // ${markup}`);
    assert.ok(
        dowser("check", model, "--query", "E<> sheets == 2").includes(`${markup}<U+009B><U+202E>`),
    );
});

test("4,000 steps of 2,000 processes make a small document", async (context) => {
    const relay = `int[0, 2000] turn; chan pass;
        process Runner(const int[0, 1999] id) { state Set, Running, Home; init Set;
            trans Set -> Running { guard turn == id; }, Running -> Home { sync pass!; }; }
        process Judge() { state Watching; init Watching;
            trans Watching -> Watching { sync pass?; assign turn++; }; }
        system Runner, Judge;`;
    const page = await check(context, relay, "E<> turn == 2000");
    await pressKeys(page, "End");
    assert.equal(await page.textContent("#place"), "Step 4000 of 4000");
    assert.deepEqual(await texts(page, "figcaption button"), ["Runner(1999)", "Judge"]);
    assert.deepEqual(await texts(page, "#chart .current .number"), ["4000"]);
    assert.ok((await page.locator("*").count()) < 1000);

    await pressKeys(page, "/");
    await page.keyboard.type("(1234");
    await page.click("#values-window > div");
    await pressKeys(page, "p", "p");
    assert.equal(await page.textContent("#place"), "Step 2469 of 4000");
    assert.deepEqual(await state(page), ["Runner(1234)=Running"]);
});

test("a huge automaton is drawn around its location", async (context) => {
    const names = Array.from({ length: 500 }, (_, i) => `s${i}`);
    const edges = names.slice(1).map((name, i) => `${names[i]} -> ${name} {}`);
    const page = await check(
        context,
        `process P() { state ${names}; init s0; trans ${edges}; } system P;`,
        "E<> P.s400",
    );
    await pressKeys(page, "PageDown");
    assert.deepEqual(await texts(page, ".location tspan"), ["s9", "s10", "s11"]);
});

test("a fault is shown at its step", async (context) => {
    const page = await check(context, press.replace("int sheets", "int[0, 1] sheets"), "E<> false");
    await pressKeys(page, "End");
    assert.equal(await page.textContent("#verdict"), "error");
    assert.match(await page.textContent("#step"), /faults$/);
    assert.match(await page.textContent("#ending"), /2 is outside the range/);
});

test("replay shows the steps that still run, and why the next does not", async (context) => {
    dowser(
        "check",
        press,
        "--query",
        "E<> sheets == 2 && x > 9",
        "--search",
        "bfs",
        "--trace",
        "t.json",
    );
    const page = await open(context, "replay", press.replace("x &gt; 4", "x &gt; 7"), "t.json");
    await pressKeys(page, "End");
    assert.equal((await state(page)).at(-1), "x=5");
    assert.match(await page.textContent("#ending"), /at step 3: .* it needs x > 7, but x = 5/);
});

test("a stopwatch stands still", async (context) => {
    const model = (invariant) =>
        `clock x, y; process P() { state A ${invariant}, B; init A; trans A -> B { guard y >= 3; }; } system P;`;
    dowser("check", model(""), "--query", "E<> P.B", "--trace", "t.json");
    const page = await open(context, "replay", model("{ x' == 0 }"), "t.json");
    await pressKeys(page, "End");
    assert.deepEqual(await state(page), ["P=B", "x=0", "y=3"]);
});

const stamps = `PLACE paper, ink, jam, done; MARKING paper: 5, ink: 1;
    TRANSITION stamp CONSUME paper: 2, ink; PRODUCE done, ink;
    TRANSITION tear CONSUME paper: 5; PRODUCE jam;`;

/** A place, a transition that it feeds, one that it inhibits, and their output. */
const drawnNet = (name) => {
    const node = (tag, id, x, y, more = "") =>
        `<${tag} id="${id}"><graphics><position x="${x}" y="${y}"/></graphics>${more}</${tag}>`;
    const arc = (source, target, more = "") =>
        `<arc id="${source}${target}" source="${source}" target="${target}">${more}</arc>`;
    return `<pnml><net id="n">
        ${node("place", "p", 100, 100, "<initialMarking><text>1</text></initialMarking>")}
        ${node("place", "q", 300, 100)}
        ${node("transition", "t", 200, 100, `<name><text>${name}</text></name>`)}
        ${node("transition", "u", 200, 200)}
        ${arc("p", "t")}${arc("t", "q", '<graphics><position x="250" y="30"/></graphics>')}
        ${arc("p", "u", '<type value="inhibitor"/>')}${arc("u", "q")}
        </net></pnml>`;
};

const nodes = (page, selector) => texts(page, `${selector} > rect > title`);

test("a net shows its tokens, what has fired and what can", async (context) => {
    const page = await check(context, stamps, "E<> done == 2");
    assert.deepEqual((await nodes(page, ".enabled")).sort(), ["stamp", "tear"]);
    assert.deepEqual(await texts(page, ".tokens text"), ["5"]);
    assert.deepEqual((await texts(page, ".weight tspan")).sort(), ["2", "5"]);

    await pressKeys(page, "j");
    assert.equal(await page.textContent("#step"), "stamp: paper=3, done=1");
    assert.deepEqual(await nodes(page, ".fired.enabled"), ["stamp"]);
    assert.deepEqual((await nodes(page, ".node.changed")).sort(), ["done", "paper"]);
    assert.equal(await page.locator(".tokens circle").count(), 5);
    assert.equal(await page.locator(".edge.taken").count(), 4);

    await pressKeys(page, "End");
    assert.deepEqual(await nodes(page, ".enabled"), []);
    assert.deepEqual((await state(page)).slice(0, 4), ["paper=1", "ink=1", "jam=0", "done=2"]);
});

test("a net has its author's layout and inhibitor arcs, and its names stay text", async (context) => {
    const markup = "</script><img src=x onerror=alert(1)>";
    const page = await check(context, drawnNet(markup.replaceAll("<", "&lt;")), "E<> q == 1");
    assert.deepEqual(await nodes(page, ".enabled"), [markup]);
    assert.equal(await page.locator(".edge .bar").count(), 1);
    assert.equal(await page.locator('.shaft[d*="Q250,30"]').count(), 1);

    await pressKeys(page, "j", "l");
    assert.deepEqual(await nodes(page, ".enabled"), ["u"]);
    assert.equal(await page.locator('.shaft[d*="Q250,30"]').count(), 0);
    assert.equal(await page.textContent("#step"), `${markup}: p=0, q=1`);
    assert.equal(await page.locator("img").count(), 0);
});

test("a huge net is drawn around its step, or around what is followed", async (context) => {
    const branches = Array.from({ length: 1000 }, (_, i) => i);
    const [starts, ends] = ["a", "b"].map((stage) => branches.map((i) => `${stage}${i}`));
    const net = `PLACE i, o, ${starts}, ${ends}; MARKING i;
        TRANSITION fork CONSUME i; PRODUCE ${starts};
        TRANSITION join CONSUME ${ends}; PRODUCE o, a7;
        ${branches.map((i) => `TRANSITION t${i} CONSUME a${i}; PRODUCE b${i};`).join("")}`;
    const page = await open(context, "soundness", net);
    await pressKeys(page, "End");
    assert.equal(await page.textContent("#place"), "Step 1002 of 1002");
    assert.match(await page.textContent("#ending summary"), /^tokens left behind: .* a7$/);
    assert.deepEqual(await nodes(page, ".fired.cut"), ["join"]);
    assert.deepEqual((await nodes(page, ".marked")).sort(), ["a7", "o"]);
    assert.ok((await page.locator("*").count()) < 1500);

    await pressKeys(page, "/");
    await page.keyboard.type("t777");
    await page.click("#values-window > div");
    await pressKeys(page, "p");
    assert.deepEqual(await nodes(page, ".fired.followed"), ["t777"]);
});

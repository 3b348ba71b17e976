// Shows the rows of a sweep. Only one page of them is ever drawn, and their text is only ever set as text.
"use strict";

const PAGE_SIZE = 192;
const NUMBERS = ["seed", "generation", "population", "period", "since", "density", "activity"];
const TABLE_COLUMNS = ["rule", "class", "reason", ...NUMBERS];
const DETAILS = ["seed", "grid", "reason", ...NUMBERS.slice(1), "dx", "dy", "escaped", "width", "height"];
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

const byId = (id) => document.getElementById(id);
const about = JSON.parse(byId("about").textContent);
const rows = JSON.parse(byId("rows").textContent);
byId("rows").remove();

const positions = new Map(about.fields.map((name, position) => [name, position]));
const get = (row, name) => row[positions.get(name)];
const classes = [...about.classes, "error"];
const classOf = (row) => (about.classes.includes(get(row, "class")) ? get(row, "class") : "error");
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// The view is kept in the address, so that it can be bookmarked or sent on.
const DEFAULT_VIEW = { filter: "", classes: "", sort: "run", order: "up", layout: "table", page: "1" };
const view = { ...DEFAULT_VIEW, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
let chosen = rows;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== null));
  return made;
}

function shown(row, name) {
  const text = get(row, name);
  if (text === "" || name === "seed") return text;
  if (name === "density" || name === "activity") return `${(text * 100).toFixed(1)}%`;
  return NUMBERS.includes(name) ? text.replace(/\B(?=(\d{3})+$)/g, ",") : text;
}

function picture(row, side) {
  const frame = element("div", { className: "picture" });
  const [, width, height, digits] = /^(\d{1,3})x(\d{1,3}):(.*)$/.exec(get(row, "picture")) ?? [];
  if (!(width > 0 && height > 0)) return frame;
  const canvas = element("canvas", { width, height, role: "img", ariaLabel: "The last generation" });
  const image = new ImageData(canvas.width, canvas.height);
  for (let cell = 0; cell < width * height; cell++) {
    const bits = DIGITS.indexOf(digits[Math.floor(cell / 6)] ?? "A");
    if ((bits >> cell % 6) & 1) image.data.set([226, 232, 244, 255], 4 * cell);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  const fit = side / Math.max(width, height, 12);
  const scale = fit >= 2 ? Math.floor(fit) : fit;
  canvas.style.width = `${width * scale}px`;
  canvas.style.imageRendering = Number.isInteger(scale) ? "pixelated" : "auto";
  frame.append(canvas);
  return frame;
}

function curve(row) {
  const shape = (tag, attributes) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  };
  const letters = [...get(row, "curve").replace(/[^a-z]/g, "")];
  const points = letters.map((letter, x) => `${x},${122 - letter.charCodeAt(0)}`).join(" ");
  const last = Math.max(letters.length - 1, 1);
  const chart = shape("svg", { class: "curve", viewBox: `0 0 ${last} 25`, preserveAspectRatio: "none" });
  if (points) chart.append(shape("polygon", { points: `0,25 ${points} ${last},25` }), shape("polyline", { points }));
  return chart;
}

// A sweep from Lua has no command line, so it gets the Lua that does the same.
function command(row) {
  const [rule, seed] = [get(row, "rule"), get(row, "seed")];
  const source = rule.startsWith("Lua-") ? `rule --[[${rule}]]` : JSON.stringify(rule);
  return get(row, "command") || `scenario.rule, scenario.seed = ${source}, ${seed}; cellua.run(scenario)`;
}

const badge = (name) => element("span", { className: `badge ${name}` }, name);
const ruleName = (row) => element("div", { className: "rule", title: get(row, "rule") }, get(row, "rule"));
const failure = (row) => (get(row, "error") ? element("div", { className: "failure" }, get(row, "error")) : null);

function showDetail(row) {
  const figures = DETAILS.filter((name) => get(row, name) !== "")
    .flatMap((name) => [element("dt", {}, name), element("dd", {}, shown(row, name))]);
  const code = element("code", {}, command(row));
  const copy = element("button", {}, "Copy");
  copy.onclick = () => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(command(row)).then(() => (copy.textContent = "Copied"), () => {});
  };
  const close = element("button", { onclick: () => byId("detail").close() }, "Close");
  const facts = [ruleName(row), badge(classOf(row)), failure(row), curve(row), element("dl", {}, ...figures)];
  byId("detail").replaceChildren(element("article", { className: classOf(row) }, picture(row, 384),
    element("section", {}, ...facts), element("footer", {}, code, copy, close)));
  byId("detail").showModal();
}

function opening(row, className) {
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or the same key would press the dialog's first button
    showDetail(row);
  };
  return { className, tabIndex: 0, onclick: () => showDetail(row), onkeydown };
}

function tableRow(row) {
  const cell = (className, ...children) => element("td", { className }, ...children);
  return element("tr", opening(row, classOf(row)), cell("", picture(row, 64)),
    cell("name", ruleName(row), element("code", { title: command(row) }, command(row)), failure(row)),
    cell("", badge(classOf(row))), cell("", get(row, "reason")),
    ...NUMBERS.map((name) => cell("number", shown(row, name))), cell("", curve(row)));
}

function tableOf(page) {
  const headings = TABLE_COLUMNS.map((name) => {
    const isSorted = view.sort === name;
    const onclick = () => change({ sort: name, order: isSorted && view.order === "up" ? "down" : "up" });
    const ariaSort = isSorted ? (view.order === "up" ? "ascending" : "descending") : null;
    const className = NUMBERS.includes(name) ? "number" : "";
    return element("th", { className, ariaSort, onclick }, element("button", {}, name));
  });
  const head = element("tr", {}, element("th"), ...headings, element("th", {}, "population over time"));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...page.map(tableRow)));
}

function card(row) {
  const period = get(row, "period") > 1 ? ` · p${get(row, "period")}` : "";
  const seed = get(rows[0], "seed") !== get(rows.at(-1), "seed") ? ` · #${get(row, "seed")}` : "";
  return element("div", opening(row, `card ${classOf(row)}`), picture(row, 192), ruleName(row),
    element("footer", {}, element("span", {}, badge(classOf(row)), period + seed), curve(row)));
}

// A word is either a comparison, such as period>2, or text to look for.
function testOf(word) {
  const [, name, sign, wanted] = /^(\w+)(<=|>=|!=|[<>=])(.+)$/.exec(word) ?? [];
  if (!positions.has(name)) {
    const texts = ["rule", "class", "reason", "grid", "error"];
    return (row) => texts.some((field) => get(row, field).toLowerCase().includes(word));
  }
  const bound = wanted.endsWith("%") ? wanted.slice(0, -1) / 100 : Number(wanted);
  return (row) => {
    const text = get(row, name).toLowerCase();
    const isEqual = text === wanted || (text !== "" && Number(text) === bound);
    if (sign === "!=") return !isEqual;
    if (sign.endsWith("=") && isEqual) return true;
    return text !== "" && (sign[0] === "<" ? text < bound : sign[0] === ">" && text > bound);
  };
}

// Rows without a value go last, whichever way the order runs.
function sorted(list) {
  const name = positions.has(view.sort) ? view.sort : "run";
  const isNumber = name === "run" || NUMBERS.includes(name);
  const keyOf = (row) => (name === "class" ? classes.indexOf(classOf(row)) : get(row, name));
  const keyed = list.filter((row) => keyOf(row) !== "").map((row) => [isNumber ? +keyOf(row) : keyOf(row), row]);
  const sign = view.order === "up" ? 1 : -1;
  keyed.sort(([a], [b]) => sign * ((a > b) - (a < b)));
  return keyed.map(([, row]) => row).concat(list.filter((row) => keyOf(row) === ""));
}

const chosenClasses = () => view.classes.split(",").filter(Boolean);

function choose() {
  const words = view.filter.toLowerCase().replace(/\s*([<>!]?=|[<>])\s*/g, "$1").split(/\s+/).filter(Boolean);
  const tests = words.map(testOf);
  const wanted = chosenClasses();
  if (wanted.length) tests.unshift((row) => wanted.includes(classOf(row)));
  chosen = sorted(rows.filter((row) => tests.every((test) => test(row))));
}

function draw() {
  const pages = Math.max(1, Math.ceil(chosen.length / PAGE_SIZE));
  const number = Math.min(Math.max(parseInt(view.page, 10) || 1, 1), pages);
  const first = (number - 1) * PAGE_SIZE;
  const page = chosen.slice(first, first + PAGE_SIZE);
  const isTable = view.layout !== "gallery";
  const runs = isTable ? tableOf(page) : element("div", { className: "gallery" }, ...page.map(card));
  byId("runs").replaceChildren(page.length ? runs : element("p", { className: "nothing" }, "No run matches."));

  const [from, to, total] = [first + 1, first + page.length, chosen.length].map((n) => n.toLocaleString("en"));
  byId("range").textContent = page.length ? `${from}–${to} of ${total}` : "0 runs";
  Object.assign(byId("page"), { value: number, max: pages });
  Object.assign(byId("previous"), { disabled: number === 1, onclick: () => change({ page: number - 1 }) });
  Object.assign(byId("next"), { disabled: number === pages, onclick: () => change({ page: number + 1 }) });
  byId("sort").value = view.sort;
  byId("direction").textContent = view.order === "up" ? "↑" : "↓";
  byId("as-table").ariaPressed = isTable;
  byId("as-gallery").ariaPressed = !isTable;
  for (const button of byId("classes").children) button.ariaPressed = chosenClasses().includes(button.value);
}

function change(changes) {
  const keepsRows = "page" in changes || "layout" in changes;
  Object.assign(view, keepsRows ? {} : { page: 1 }, changes);
  if (!keepsRows) choose();
  draw();
  const unusual = Object.entries(view).filter(([key, value]) => String(value) !== DEFAULT_VIEW[key]);
  history.replaceState(null, "", `#${new URLSearchParams(unusual)}`);
  scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
}

function drawClasses() {
  const counts = new Map(classes.map((name) => [name, 0]));
  for (const row of rows) counts.set(classOf(row), counts.get(classOf(row)) + 1);
  for (const [name, count] of counts) {
    if (count === 0) continue;
    const onclick = () => {
      const others = chosenClasses().filter((other) => other !== name);
      change({ classes: (chosenClasses().includes(name) ? others : [...others, name]).join() });
    };
    const label = [badge(name), element("b", {}, count.toLocaleString("en"))];
    byId("classes").append(element("button", { className: name, value: name, onclick }, ...label));
    byId("shares").append(element("span", { className: name, style: `flex: ${count}` }));
  }
}

function drawHeading() {
  const distinct = (name) => new Set(rows.map((row) => get(row, name)));
  const [rules, seeds, grids] = ["rule", "seed", "grid"].map(distinct);
  const title = counted(rules.size, "rule") + (seeds.size > 1 ? ` × ${counted(seeds.size, "seed")}` : "");
  byId("title").textContent = title + (grids.size === 1 ? `, ${[...grids][0].replace("infinite", "infinite plane")}` : "");
  document.title = `${title} · cellua sweep`;
  const whole = rows.find((row) => get(row, "reason") !== "population_above");
  const shared = /^(.*?)( --rule ('[^']*'|\S+))? --seed \S+$/.exec(whole ? get(whole, "command") : "");
  byId("subtitle").textContent = shared?.[1] ?? "";
  Object.assign(byId("notice"), { textContent: about.notice ?? "", hidden: !about.notice });
}

byId("sort").append(...["run", ...TABLE_COLUMNS].map((name) => element("option", {}, name)));
byId("sort").onchange = (event) => change({ sort: event.target.value });
byId("direction").onclick = () => change({ order: view.order === "up" ? "down" : "up" });
byId("filter").value = view.filter;
byId("filter").oninput = (event) => change({ filter: event.target.value });
byId("page").onchange = (event) => change({ page: event.target.value });
byId("as-table").onclick = () => change({ layout: "table" });
byId("as-gallery").onclick = () => change({ layout: "gallery" });
byId("detail").onclick = (event) => event.target === byId("detail") && byId("detail").close();
drawHeading();
drawClasses();
choose();
draw();

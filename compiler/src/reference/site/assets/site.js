// Search, the color scheme and tracing in examples. Every page can be read without this script.
"use strict";

const page = document.documentElement;
const MAX_RESULTS = 40;

// A browser may refuse storage to pages on disk. The scheme then lasts for one page.
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

function switchScheme() {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const scheme = (page.style.colorScheme || preferred) === "dark" ? "light" : "dark";
  page.style.colorScheme = scheme === preferred ? "" : scheme;
  withStorage((storage) => storage.setItem("opspec-scheme", page.style.colorScheme));
}

// `conv_transpose` finds ConvTranspose, and the reverse.
const folded = (text) => text.toLowerCase().replaceAll("_", "");

// How well an op matches one word of a query: 0 is best, and Infinity is not at all.
function distance(op, word) {
  const name = folded(op.name);
  const full = `${folded(op.dialect)}.${name}`;
  const tests = [
    name === word || full === word,
    name.startsWith(word) || (word.includes(".") && full.startsWith(word)),
    name.includes(word),
    folded(op.dialect) === word || folded(op.category).includes(word),
    folded(op.summary).includes(word),
  ];
  return tests.includes(true) ? tests.indexOf(true) : Infinity;
}

function matches(query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const score = (op) =>
    Math.min(
      words.reduce((sum, word) => sum + 1 + distance(op, word), 0),
      distance(op, words.join("")),
    );
  return OPS.map((op) => ({ op, score: score(op) }))
    .filter(({ score }) => score < Infinity)
    .sort((a, b) => a.score - b.score || a.op.name.length - b.op.name.length)
    .map(({ op }) => op);
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function option(op, index) {
  const name = element("code", element("span", `${op.dialect}.`), op.name);
  const link = element("a", name, element("span", op.summary));
  link.setAttribute("role", "option");
  return Object.assign(link, { id: `result-${index}`, href: page.dataset.root + op.path, tabIndex: -1 });
}

function startSearch() {
  const [input, results, status] = ["search", "results", "status"].map((id) => document.getElementById(id));
  let options = [];
  let chosen = 0;

  function choose(index) {
    chosen = (index + options.length) % options.length;
    options.forEach((each, at) => each.setAttribute("aria-selected", at === chosen));
    input.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
    options[chosen]?.scrollIntoView({ block: "nearest" });
  }

  function show(isOpen) {
    results.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
  }

  function update() {
    const query = input.value.trim();
    const found = query ? matches(query) : [];
    options = found.slice(0, MAX_RESULTS).map(option);
    status.textContent = query && `Matching ops: ${found.length}`;
    results.replaceChildren(...(options.length ? options : [element("p", "No op matches.")]));
    show(query !== "");
    choose(0);
  }

  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.addEventListener("blur", () => show(false));
  // The input keeps the focus, or the list would close before the click lands.
  results.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const action = {
      ArrowDown: () => choose(chosen + 1),
      ArrowUp: () => choose(chosen - 1),
      Enter: () => options[chosen]?.click(),
      Escape: () => input.blur(),
    }[event.key];
    if (action && !event.isComposing) {
      event.preventDefault();
      action();
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== input && !event.metaKey && !event.ctrlKey) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  });
}

// Marks where the element under the pointer comes from and goes to.
function trace({ target }) {
  const cell = target.closest("td[style]");
  const figure = cell?.closest("figure");
  for (const other of document.querySelectorAll("td[style]")) {
    other.classList.toggle("traced", figure?.contains(other) === true && other.textContent === cell.textContent);
  }
}

// Before the first paint, so that a dark page does not flash.
withStorage((storage) => (page.style.colorScheme = storage.getItem("opspec-scheme") ?? ""));
page.classList.add("scripted");
document.addEventListener("DOMContentLoaded", () => {
  startSearch();
  document.getElementById("examples")?.addEventListener("pointerover", trace);
  document.getElementById("theme").addEventListener("click", switchScheme);
});

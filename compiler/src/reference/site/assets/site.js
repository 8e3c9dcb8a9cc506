// The controls of a page: search, filters, menus, the color scheme and more.
// Every page can be read without this script.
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

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

const counted = (number) => `${number} ${number === 1 ? "op" : "ops"}`;

function resultLink({ op, path, text }) {
  const name = element("code", element("span", `${op.dialect}.`), op.name);
  return Object.assign(element("a", name, element("span", text)), { href: page.dataset.root + path });
}

function option(link, index) {
  link.setAttribute("role", "option");
  return Object.assign(link, { id: `result-${index}`, tabIndex: -1 });
}

function linkToAll(query, number) {
  const link = element("a", `These are the best ${MAX_RESULTS}. Show all ${number}.`);
  return Object.assign(link, { className: "all", href: `${page.dataset.root}index.html?${new URLSearchParams({ q: query })}` });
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
    const found = query ? findOps(query) : [];
    const links = found.slice(0, MAX_RESULTS).map(resultLink);
    if (found.length > MAX_RESULTS) links.push(linkToAll(query, found.length));
    options = links.map(option);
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
  // A result may lead to a place on this very page.
  results.addEventListener("click", () => input.blur());
  input.addEventListener("keydown", (event) => {
    const action = {
      ArrowDown: () => (results.hidden ? update() : choose(chosen + 1)),
      ArrowUp: () => choose(chosen - 1),
      Enter: () => (results.hidden ? update() : options[chosen]?.click()),
      Escape: () => (results.hidden ? (input.value = "") : show(false)),
    }[event.key];
    if (action && !event.isComposing) {
      event.preventDefault();
      action();
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.matches("input, select") && !event.metaKey && !event.ctrlKey) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  });
}

// The form that narrows a list of ops. The address holds its state, so that a list can be linked to.
function startFilters(form) {
  const { dialect, type, version, changed } = form.elements;
  const [list, count] = ["matches", "count"].map((id) => document.getElementById(id));
  const taken = new Set(OPS.flatMap((op) => op.versions.flatMap(({ takes }) => takes.split(" "))));
  type.append(...DTYPES.filter((name) => taken.has(name)).map((name) => new Option(name)));
  const asked = new URLSearchParams(location.search);
  for (const field of form.querySelectorAll("[name]")) field.value = asked.get(field.name) ?? "";

  function update() {
    const state = [...new FormData(form)].filter(([name, value]) => value && (name !== "changed" || version.value));
    const filters = { ...Object.fromEntries(state), dialect: dialect?.value ?? form.dataset.dialect };
    const found = state.length ? findOps(filters.q ?? "", filters) : [];
    list.replaceChildren(...found.map((each) => element("li", resultLink(each))));
    count.textContent = state.length ? counted(found.length) : "";
    if (changed.value && !version.value) count.textContent = "Give a version to see what changed in it.";
    page.classList.toggle("filtered", state.length > 0);
    history.replaceState(null, "", (state.length ? `?${new URLSearchParams(state)}` : location.pathname) + location.hash);
  }

  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The fields are still filled while this event is handled.
  form.addEventListener("reset", () => setTimeout(update));
  // A link to a section needs the sections back.
  document.querySelector(".contents").addEventListener("click", () => {
    form.reset();
    update();
  });
  update();
}

function startMenus(menus) {
  const links = () => [...menus.querySelectorAll("a")].filter((link) => link.checkVisibility());
  menus.addEventListener("click", (event) => event.target.closest("a") && menus.togglePopover(false));
  menus.addEventListener("keydown", (event) => {
    const all = links();
    const at = all.indexOf(event.target);
    const next = { ArrowDown: (at + 1) % all.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined && !event.altKey && !event.metaKey) {
      event.preventDefault();
      all.at(next).focus();
    }
  });
  menus.addEventListener("toggle", (event) => event.newState === "open" && links()[0].focus());
}

async function copy({ currentTarget: button }) {
  const code = button.parentElement.querySelector("code");
  try {
    await navigator.clipboard.writeText(`${code.textContent}\n`);
    button.textContent = "Copied";
  } catch {
    // A browser may refuse the clipboard, as it does to a site without HTTPS.
    getSelection().selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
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
  startMenus(document.getElementById("menus"));
  document.querySelectorAll("#filters").forEach(startFilters);
  document.querySelectorAll(".copy").forEach((button) => button.addEventListener("click", copy));
  document.getElementById("examples")?.addEventListener("pointerover", trace);
  document.getElementById("theme").addEventListener("click", switchScheme);
});

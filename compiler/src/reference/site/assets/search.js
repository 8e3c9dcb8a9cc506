// Finds the ops of `OPS` that fit a query and filters. It does not touch the page.
"use strict";

const FILLERS = new Set("a an and by each for from in into its of on op or tensor that the to with".split(" "));
// Fewer letters than this of an error's message are no proof that it was pasted.
const MIN_MESSAGE = 10;

// `conv_transpose` and `conv transpose` find ConvTranspose, and the reverse.
const folded = (text) => text.toLowerCase().replace(/[\s_-]/g, "");
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const partsOf = (name) => wordsOf(name.replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4"));

// The edits that turn `word` into each beginning of `name`. Swapping two letters is one.
function edits(word, name) {
  let [before, last] = [[], Array.from({ length: name.length + 1 }, (_, at) => at)];
  for (let i = 1; i <= word.length; i++) {
    const row = [i];
    for (let j = 1; j <= name.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (word[i - 1] !== name[j - 1]));
      if (i > 1 && j > 1 && word[i - 1] === name[j - 2] && word[i - 2] === name[j - 1]) {
        row[j] = Math.min(row[j], before[j - 2] + 1);
      }
    }
    [before, last] = [last, row];
  }
  return last;
}

const allowedTypos = (word) => (word.length < 4 ? 0 : word.length < 9 ? 1 : 2);

// How well the whole query spells a name: from 100 down, or 0 if it does not.
function spelling(query, name) {
  const plain = folded(name);
  if (plain === query) return 100;
  if (plain.startsWith(query)) return 90;
  if (plain.includes(query)) return 80;
  if (query.length > 1 && query === partsOf(name).map((part) => part[0]).join("")) return 75;
  if (query.length > plain.length + 2) return 0;
  const [row, allowed] = [edits(query, plain), allowedTypos(query)];
  if (row.at(-1) <= allowed) return 70 - row.at(-1);
  return query.length > 5 && Math.min(...row) <= allowed ? 60 - Math.min(...row) : 0;
}

// Whether two words are forms of one, as "multiply" and "multiplication" are.
function isAkin(word, other) {
  let shared = 0;
  while (shared < word.length && word[shared] === other[shared]) shared++;
  const shorter = Math.min(word.length, other.length);
  return word === other || (shared >= 4 && shared >= shorter - 1) || (shared >= 5 && shared >= shorter - 2);
}

// How much one word of a query has to do with an op, from 0 to 10.
function relevance(word, op) {
  op.index ??= {
    parts: [op.name, ...(op.aliases ?? [])].flatMap(partsOf),
    summary: wordsOf(op.summary),
    category: wordsOf(op.category),
    others: op.words.split(" "),
  };
  const { parts, summary, category, others } = op.index;
  const isIn = (words) => words.some((other) => isAkin(word, other));
  if (word === folded(op.dialect) || isIn(parts) || folded(op.name) === word) return 10;
  if (word.length > 2 && parts.some((part) => part.startsWith(word))) return 8;
  if (isIn(summary)) return 7;
  // A name shortens its words, as MatMul does.
  if (parts.some((part) => part.length > 2 && word.startsWith(part))) return 5;
  // So does a reader, as in "avg".
  if (word.length === 3 && parts.some((part) => new RegExp(`^${[...word].join(".*")}`).test(part))) return 4;
  if (isIn(category)) return 4;
  if (isIn(others)) return 3;
  const isMisspelt = (other) => word.length > 4 && edits(word, other).at(-1) <= 1;
  return parts.some(isMisspelt) || summary.some(isMisspelt) ? 2 : 0;
}

// The constraint whose message is in the query, or has the query in it.
function brokenConstraint(query, op) {
  let best = null;
  for (const version of op.versions) {
    for (const [anchor, pieces] of version.errors) {
      let at = 0;
      const isWhole = pieces.every((piece) => (at = query.indexOf(piece, at)) >= 0);
      const isPart = query.includes(" ") && pieces.some((piece) => piece.includes(query));
      const length = isWhole ? pieces.join("").length : isPart ? query.length : 0;
      if (length >= MIN_MESSAGE && length > (best?.length ?? 0)) {
        best = { length, isWhole, path: `${version.path}#${anchor}`, text: `Error: ${pieces.join(" … ")}` };
      }
    }
  }
  return best;
}

// How an op fits a query: its `score`, whether that `isPartial`, and perhaps a `path` and a `text` to show.
function fit(query, op) {
  const [, dialect, rest] = query.match(/^(\w+)\.(\S*)$/) ?? [];
  if (dialect !== undefined && folded(dialect) !== folded(op.dialect)) return { score: 0 };
  const names = [op.name, ...(op.aliases ?? [])];
  const spelt = Math.max(...names.map((name) => spelling(folded(rest ?? query), name)));
  if (spelt || dialect) return { score: spelt };

  // An error starts with the full name of its op.
  const isNamed = query.split(/[\s:]+/).includes(`${op.dialect}.${op.name}`);
  const error = brokenConstraint(query, op);
  if (isNamed) return { ...error, score: 200 };
  if (error?.isWhole) return { ...error, score: 100 + Math.min(error.length, 99) };

  const words = wordsOf(query).filter((word) => !FILLERS.has(word));
  const scores = words.map((word) => relevance(word, op));
  const found = scores.filter(Boolean).length;
  const score = scores.reduce((sum, each) => sum + each, 0) / words.length;
  if (found > 0 && found === words.length) return { score: 10 + score };
  if (error) return { ...error, score: 10 };
  return { score: found * 2 >= words.length ? score : 0, isPartial: true };
}

// The page and the text to list an op with, if it passes the filters.
function passes(op, { dialect, type, version, changed }) {
  const number = version ? Number(version) : null;
  const shown = op.versions.find(({ since }) => number === null || since <= number);
  if (!shown || (dialect && op.dialect !== dialect) || (type && !shown.takes.split(" ").includes(type))) return null;
  const isGone = number !== null && op.until !== null && op.until < number;
  if (number === null || !changed) return isGone ? null : { path: shown.path, text: op.summary };
  if (isGone) return op.until + 1 === number ? { path: shown.path, text: "Removed." } : null;
  if (shown.since !== number) return null;
  const text = shown === op.versions.at(-1) ? `Starts here. ${op.summary}` : shown.change || "The definition is the same.";
  return { path: shown.path, text };
}

// The ops that fit, best first, each as an `op`, the `path` of its page and a `text` to show.
function findOps(typed, filters = {}) {
  const query = typed.trim().replace(/\s+/g, " ");
  const found = OPS.flatMap((op) => {
    const listing = passes(op, filters);
    return listing ? [{ op, ...listing, ...(query ? fit(query, op) : { score: 1 }) }] : [];
  }).filter(({ score }) => score > 0);
  const whole = found.filter(({ isPartial }) => !isPartial);
  // Of two ops that fit alike, that of the larger dialect is more often meant.
  const sizes = new Map();
  for (const { dialect } of OPS) sizes.set(dialect, (sizes.get(dialect) ?? 0) + 1);
  const bySize = (a, b) => sizes.get(b.op.dialect) - sizes.get(a.op.dialect);
  const byFit = (a, b) => b.score - a.score || bySize(a, b) || a.op.name.length - b.op.name.length;
  const byName = (a, b) => a.op.dialect.localeCompare(b.op.dialect) || a.op.name.localeCompare(b.op.name);
  return (whole.length ? whole : found).sort(query ? byFit : byName);
}

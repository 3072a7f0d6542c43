/* Objects that point to each other, as boxes and arrows. */
import { box, shape } from "../../../hanoilib/widgets/browser/elements.js";
import { formAt, textOf } from "./trace.js";

/** @typedef {{name: string, target?: number}} Link */

const MOST_BOXES = 100;
const [HALF_HEIGHT, LETTER, ROW] = [10, 7.4, 42];

/**
 * A box's own text, and its links. A link with no target is an attribute that holds None.
 * @param {import("./trace.js").Trace} trace
 * @param {number} object
 * @param {number} k
 */
function partsOf(trace, object, k) {
  const { opening, items, keys } = formAt(trace, object, k);
  const isBox = (/** @type {string | number} */ value) => {
    const form = formAt(trace, value, k);
    return form.shape === "box" || (opening === "{" && `${form.keys}` === `${keys}`);
  };
  /** @type {Link[]} */
  const links = [];
  const own = items.flatMap((item, i) => {
    const [name, inside] = [keys[i].replaceAll("'", ""), formAt(trace, item, k)];
    const targets = (isBox(item) ? [item] : inside.items.filter(isBox)).map(Number);
    if (item === "None") links.push({ name });
    links.push(...targets.map((target, n) => ({ name: n ? "" : name, target })));
    const shown = typeof item === "string" ? item !== "None" : inside.length && !targets.length;
    return shown ? [textOf(trace, item, k, 1)] : [];
  });
  const text = own.join(", ").replace(/^(.{21}).{2,}$/u, "$1…");
  return { text: text || opening.replace("(", ""), links };
}

/**
 * Each box lies one level past the first that points to it. None keeps its room, so that left
 * stays left. A `group` is what one box leads to, and `branches` is false for linked lists.
 * @param {Map<number, Link[]>} links
 */
function arrange(links) {
  /** @type {Map<number | undefined, {depth: number, across: number, group: number}>} */
  const places = new Map();
  let [free, group, branches] = [0, 0, false];
  const fresh = (/** @type {number | undefined} */ n) => links.has(n ?? -1) && !places.has(n);
  const below = (/** @type {number} */ n) => (links.get(n) ?? []).map(({ target }) => target);

  /** @param {number} object @param {number} depth @returns {number} */
  function place(object, depth) {
    const own = { depth, across: 0, group };
    places.set(object, own);
    const slots = below(object).filter((target) => target === undefined || fresh(target));
    branches ||= slots.length > 1 && (depth > 0 || slots.filter(fresh).length > 1);
    const spots = slots.some(fresh)
      ? slots.map((target) => (fresh(target) ? place(Number(target), depth + 1) : free++))
      : [free++];
    own.across = (spots[0] + Number(spots.at(-1))) / 2;
    return own.across;
  }

  const targets = new Set([...links.keys()].flatMap(below));
  for (const object of [...[...links.keys()].filter((n) => !targets.has(n)), ...links.keys()]) {
    if (places.has(object)) continue;
    place(object, 0);
    // A group that joins an earlier one moves up to it, so that its arrow crosses no box.
    const members = [...places].filter(([, each]) => each.group === group);
    const gaps = members.flatMap(([n, { depth }]) =>
      below(Number(n)).map((target) => {
        const joined = places.get(target);
        return joined && joined.group < group ? joined.depth - depth - 1 : 0;
      }),
    );
    for (const [, each] of members) each.depth += Math.max(0, ...gaps);
    group++;
  }
  return { places, branches };
}

/**
 * @param {import("./trace.js").Trace} trace
 * @param {import("./data.js").Scope[]} scopes
 * @param {[number, number]} steps the one to draw, and an earlier one to compare with
 * @returns {{figures: HTMLElement[], objects: Set<number | string>}}
 */
export function drawBoxes(trace, scopes, [k, since]) {
  const held = scopes.flatMap(({ variables }) => variables.map(({ value }) => value));
  const starts = [...held, ...held.flatMap((value) => formAt(trace, value, k).items)];
  const parts = new Map();
  const waiting = new Set(starts.filter((value) => formAt(trace, value, k).shape === "box"));
  for (const object of waiting) {
    if (parts.size === MOST_BOXES) break;
    parts.set(object, partsOf(trace, Number(object), k));
    for (const { target } of parts.get(object).links) if (target !== undefined) waiting.add(target);
  }
  if (!parts.size) return { figures: [], objects: new Set() };

  const objects = [...parts.keys()];
  const { places, branches } = arrange(new Map(objects.map((n) => [n, parts.get(n).links])));
  const half = (/** @type {number} */ object) => 5 + (LETTER * parts.get(object).text.length) / 2;
  const room = 2 * Math.max(10, ...objects.map(half));
  const at = (/** @type {number} */ object) => {
    const { depth = 0, across = 0, group = 0 } = places.get(object) ?? {};
    if (branches) return [24 + room / 2 + across * (room + 14), 28 + depth * ROW];
    return [16 + room / 2 + depth * (room + 34), 28 + group * (ROW + 14)];
  };
  const drawn = objects.flatMap((object) => {
    const [[x, y], { text, links }] = [at(object), parts.get(object)];
    const old =
      trace.objects[object][0]?.[0] <= since ? partsOf(trace, object, since) : parts.get(object);
    const holders = scopes.filter(({ variables }) => variables.some((v) => v.value === object));
    const near = holders.filter(({ state }) => state !== "waiting").flatMap((s) => s.variables);
    const names = new Set(near.filter((v) => v.value === object).map(({ name }) => name));
    const differs = JSON.stringify(old) !== JSON.stringify(parts.get(object));
    const state = `hanoi-${holders.at(-1)?.state || "later"}${differs ? " hanoi-changed" : ""}`;
    const arrows = links.flatMap((/** @type {any} */ { name, target }) => {
      if (target === undefined) return [];
      const end = places.has(target) ? [...at(target), half(target)] : [x + room + 20, y + 20, 0];
      const forward = places.get(target)?.depth === Number(places.get(object)?.depth) + 1;
      return arrow(name, [x, y, half(object)], end, !forward);
    });
    const frame = { x: x - half(object), y: y - HALF_HEIGHT, rx: 4 };
    const label = { x: branches ? x + half(object) + 3 : x, y: y + (branches ? 4 : -15) };
    return [
      ...arrows,
      shape(
        "g",
        { class: state },
        shape("rect", { ...frame, width: 2 * half(object), height: 2 * HALF_HEIGHT }),
        shape("text", { x, y: y + 4.4 }, text),
      ),
      shape(
        "text",
        { ...label, class: `hanoi-names${branches ? " hanoi-beside" : ""}` },
        [...names].join(", "),
      ),
    ];
  });
  const [width, height] = [0, 1].map((axis) => Math.max(...objects.map((n) => at(n)[axis])));
  const [w, h, top] = [width + room / 2 + 60, height + 24, branches ? 12 : 0];
  const sheet = shape(
    "svg",
    { class: "hanoi-boxes", viewBox: `0 ${top} ${w} ${h - top}` },
    ...drawn,
  );
  // It shrinks by up to three tenths before its pane scrolls.
  const ems = (w / 14) * Math.min(1, 170 / (h - top));
  sheet.style.width = `max(${(0.7 * w) / 14}em, min(100%, ${ems}em))`;
  return { figures: [box("figure hanoi-whole", sheet)], objects: new Set(objects) };
}

/**
 * An arrow between the edges of two boxes, each given by its middle and half its width.
 * @param {string} name
 * @param {number[]} from
 * @param {number[]} to
 * @param {boolean} bent to pass the boxes between, and an arrow the other way
 */
function arrow(name, from, to, bent) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const bend = bent ? 34 / Math.hypot(dx, dy) : 0;
  const loop = dx === 0 && dy === 0;
  const [cx, cy] = loop
    ? [from[0], from[1] + 36]
    : [from[0] + dx / 2 + dy * bend, from[1] + dy / 2 - dx * bend];
  const [[x1, y1], [x2, y2]] = [from, to].map(([x, y, half], i) => {
    const share = Math.min(half / Math.abs(cx - x || 0.01), (HALF_HEIGHT + 1) / Math.abs(cy - y));
    return [x + (cx - x) * share + (loop ? 14 * i - 7 : 0), y + (cy - y) * share];
  });
  const turn = (Math.atan2(y2 - cy, x2 - cx) * 180) / Math.PI;
  const [x, y] = [(x1 + x2 + 2 * cx) / 4, (y1 + y2 + 2 * cy) / 4];
  return [
    shape("path", { d: `M${x1} ${y1}Q${cx} ${cy} ${x2} ${y2}` }),
    shape("path", { d: "M-5 -3L0 0L-5 3", transform: `translate(${x2} ${y2}) rotate(${turn})` }),
    shape(
      "text",
      {
        class: "hanoi-link",
        x: x + (dy ? (Math.sign(dx) || 1) * (7 + 2.7 * name.length) : 0),
        y: y + (bent ? 9 : dy ? 1 : -5),
      },
      name,
    ),
  ];
}

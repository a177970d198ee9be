// The page is a function of its state. This module keeps the document in step with that function,
// and since it writes only text nodes and attributes, nothing that a user types can become markup.

import { guardPresses, notePurpose } from "./presses.js";

/** @typedef {Tag | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Children} Child */
/** @typedef {Array<Child>} Children */
/** @typedef {Record<string, any>} Props */

const SVG = "http://www.w3.org/2000/svg";

export class Tag {
  /** @param {string} selector @param {Props} props @param {Children} children */
  constructor(selector, props, children) {
    this.selector = selector;
    this.props = props;
    this.children = children;
  }
}

/**
 * Describes an element, as in `h("button.gold", { onclick }, "Play")`.
 * Besides attributes and handlers, the props may hold a `key` that identifies it among its
 * siblings, `class` and `style` as objects, and `mounted`, which is called once with the element.
 * @param {string} selector @param {Props | Child} [first] @param {Children} rest
 */
export function h(selector, first, ...rest) {
  return first?.constructor === Object
    ? new Tag(selector, /** @type {Props} */ (first), rest)
    : new Tag(selector, {}, [/** @type {Child} */ (first), ...rest]);
}

/** @type {WeakMap<Node, { key: string, drawn?: Tag }>} */
const known = new WeakMap();
/** @type {Array<() => void>} */
const arrivals = [];
let draw = () => {};
let scheduled = false;
let isMounted = false;

/** @param {Element} root @param {() => Child} page */
export function mount(root, page) {
  draw = () => {
    scheduled = false;
    patchChildren(root, [page()]);
    for (const arrive of arrivals.splice(0)) arrive();
  };
  if (!isMounted) guardPresses(() => scheduled && draw());
  isMounted = true;
  scheduled = false; // A redraw that was asked for before now had nothing to draw.
  refresh();
}

/** Redraws before the next frame. Every event handler does this by itself. */
export function refresh() {
  if (!scheduled) requestAnimationFrame(() => scheduled && draw());
  scheduled = true;
}

/** @param {Child} child @param {string} path @returns {Array<[string, Tag | string]>} */
function keyed(child, path) {
  if (Array.isArray(child)) return child.flatMap((it, at) => keyed(it, `${path}.${at}`));
  if (child instanceof Tag) return [[`${child.selector} ${child.props.key ?? path}`, child]];
  return child || child === 0 ? [[path, String(child)]] : [];
}

/** @param {Element} parent @param {Children} children */
function patchChildren(parent, children) {
  const wanted = new Map(keyed(children, ""));
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = known.get(node)?.key ?? "";
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(child, parent);
    // Moving a node would end its focus and its transitions, so one in place is left alone.
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (child instanceof Tag) patch(node, child);
    else if (node.data !== child) node.data = child;
    known.set(node, { key, drawn: child instanceof Tag ? child : undefined });
  }
}

/** @param {Tag | string} child @param {Element} parent */
function create(child, parent) {
  if (typeof child === "string") return document.createTextNode(child);
  const [name, ...classes] = child.selector.split(".");
  const isVector = name === "svg" || parent.namespaceURI === SVG;
  const element = isVector ? document.createElementNS(SVG, name) : document.createElement(name);
  element.classList.add(...classes);
  if (child.props.mounted) arrivals.push(() => child.props.mounted(element));
  return element;
}

/** @param {any} element @param {Tag} tag */
function patch(element, tag) {
  const before = known.get(element)?.drawn;
  if (before === tag) return;
  const { key, mounted, value, checked, ...props } = tag.props;
  const old = before?.props ?? {};
  for (const name in old) if (!(name in tag.props)) set(element, name, undefined, old[name]);
  for (const name in props)
    if (props[name] !== old[name]) set(element, name, props[name], old[name]);
  patchChildren(element, tag.children);
  notePurpose(element);
  const isTyping = element === document.activeElement && element.matches("input:not([type=range])");
  if (value !== undefined && !isTyping && element.value !== String(value)) element.value = value;
  if (value !== undefined && element.localName === "option") element.setAttribute("value", value);
  if (checked !== undefined) element.checked = checked;
}

/** @param {any} element @param {string} name @param {any} value @param {any} old */
function set(element, name, value, old) {
  if (name === "class") {
    for (const it in { ...old, ...value }) element.classList.toggle(it, Boolean(value?.[it]));
  } else if (name === "style") {
    for (const it in { ...old, ...value }) element.style.setProperty(it, value?.[it] ?? "");
  } else if (name.startsWith("on")) {
    element[name] = (/** @type {Event} */ event) => {
      refresh();
      value?.(event);
    };
  } else if (value === undefined || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}

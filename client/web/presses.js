// A press acts once, and only on a control that its owner has had time to see.

const SETTLE_MS = 400;
const FINGER_PIXELS = 20;
const CONTROLS = "button, summary, [role=switch]";

/** What each control does, and since when. @type {WeakMap<Element, { purpose: string, since: number }>} */
const purposes = new WeakMap();
/** @type {{ control: Element, at: number, x: number, y: number } | null} */
let last = null;

/** A control whose words or `data-for` change is as good as a new one. @param {Element} element */
export function notePurpose(element) {
  if (element.localName !== "button" && element.localName !== "dialog") return;
  const words = element.localName === "button" && element.textContent;
  const purpose = `${words} ${element.getAttribute("data-for")}`;
  if (purposes.get(element)?.purpose !== purpose) {
    purposes.set(element, { purpose, since: performance.now() });
  }
}

/** @param {Element} element */
export const isFresh = (element) =>
  getComputedStyle(element).visibility === "hidden" ||
  performance.now() - (purposes.get(element)?.since ?? -Infinity) < SETTLE_MS;

/** The second half of a double tap, even if the first has put something else under the finger.
 * @param {Element} control @param {MouseEvent} press */
function isEcho(control, { detail, clientX, clientY }) {
  if (!last || performance.now() - last.at >= SETTLE_MS) return false;
  const isSameSpot = detail > 0 && Math.hypot(clientX - last.x, clientY - last.y) < FINGER_PIXELS;
  // Cards in a fan are narrower than a finger, and are tapped one after another.
  return control === last.control || (isSameSpot && !control.matches(".card"));
}

/** `catchUp` draws what the server has said since the last frame. @param {() => void} catchUp */
export function guardPresses(catchUp) {
  const judge = (/** @type {MouseEvent} */ press) => {
    const control = /** @type {Element} */ (press.target).closest(CONTROLS);
    if (!control || control.hasAttribute("data-repeats")) return;
    if (control.localName === "button") catchUp(); // It would put a switch back.
    if (control.isConnected && !isFresh(control) && !isEcho(control, press)) {
      last = { control, at: performance.now(), x: press.clientX, y: press.clientY };
    } else {
      press.preventDefault();
      press.stopPropagation();
    }
  };
  addEventListener("click", judge, true);
  // What is held back by an animation appears only when that starts.
  addEventListener("animationstart", ({ target, pseudoElement }) => {
    if (pseudoElement) return;
    for (const control of /** @type {Element} */ (target).querySelectorAll("button")) {
      purposes.delete(control);
      notePurpose(control);
    }
  });
}

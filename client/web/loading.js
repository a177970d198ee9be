// What few visits need is fetched when it is first wanted, which keeps the first load small.

import { refresh } from "./dom.js";
import { confirmThat } from "./overlays.js";
import { _ } from "./speech.js";

/**
 * The module, or undefined once the user has been told why there is none.
 * @template T @param {() => Promise<T>} fetchModule
 */
export async function load(fetchModule) {
  try {
    return await fetchModule();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    // A browser remembers that an import failed, until the page is loaded again.
    confirmThat(_("Reload the page?"), _("A part of the page could not be fetched."), {
      [_("Reload")]: () => location.reload(),
    });
  } finally {
    refresh();
  }
}

/** For drawing: a function that gives the module, or undefined until it has come.
 * @template T @param {() => Promise<T>} fetchModule */
export function onDemand(fetchModule) {
  /** @type {T | undefined} */
  let fetched;
  let isWanted = false;
  const keep = async () => {
    fetched = await fetchModule();
  };
  return () => {
    if (!isWanted) load(keep);
    isWanted = true;
    return fetched;
  };
}

/** Adds a style sheet, for a module that is fetched on demand. @param {string} name */
export function useStyles(name) {
  const href = `styles/${name}.css`;
  if (document.querySelector(`link[href="${href}"]`)) return;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}

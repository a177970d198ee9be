// The links by which others reach this page.

const PATIENCE_MS = 3000;

/** @typedef {{ port: number, key: string }} Ssh */
/** `host` is this page's address as the server sees it.
 * @typedef {{ lan: string[], named: string, host: string, ssh: Ssh | null }} Links */

/** @returns {Promise<Links | null>} Null if the server is silent. */
export function knownLinks() {
  const asking = new AbortController();
  setTimeout(() => asking.abort(), PATIENCE_MS);
  return fetch("links", { signal: asking.signal })
    .then((response) => response.json())
    .catch(() => null);
}

/** The likeliest page first. The page's own works for anyone, unless it is a loopback one. */
export async function waysIn() {
  const known = await knownLinks();
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
  const lan = isLoopback && location.pathname === "/" ? known?.lan : null;
  return {
    pages: lan?.length ? lan : [location.origin + location.pathname],
    named: known?.named ?? "",
    ssh: known?.ssh,
  };
}

/** @param {Ssh} ssh @param {string} page @param {string} code */
export const sshCommand = ({ port }, page, code) =>
  `ssh -p ${port} ${code}@${new URL(page).hostname.replace(/[[\]]/g, "")}`;

/** For an image. @param {string} link */
export const qrSource = (link) => `qr.svg?link=${encodeURIComponent(link)}`;

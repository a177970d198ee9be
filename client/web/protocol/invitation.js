// The links by which others reach this page.

/** @returns {Promise<{ lan: string[], named: string } | null>} Null if the server is silent. */
export const knownLinks = () =>
  fetch("links", { signal: AbortSignal.timeout(3000) })
    .then((response) => response.json())
    .catch(() => null);

/** The likeliest first. The page's own works for anyone, unless it is a loopback one. */
export async function pageLinks() {
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
  const lan = isLoopback && location.pathname === "/" ? (await knownLinks())?.lan : null;
  return lan?.length ? lan : [location.origin + location.pathname];
}

/** For an image. @param {string} link */
export const qrSource = (link) => `qr.svg?link=${encodeURIComponent(link)}`;

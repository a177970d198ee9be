// A copy of who this browser is, in a cookie that the server sets. Safari clears what a script
// has stored after seven days away, but not that.

const PLACE = "keepsake/mine";

/** @typedef {{ name: string, secrets: Record<string, string> }} Keepsake */

/** @param {Keepsake} keepsake */
export function remember(keepsake) {
  const body = encodeURIComponent(JSON.stringify(keepsake));
  fetch(PLACE, { method: "PUT", body })
    .then((response) => response.text())
    .catch(() => {}); // The next welcome tries again.
}

/** @returns {Promise<Partial<Keepsake>>} */
export const recall = () =>
  fetch(PLACE)
    .then(async (response) => JSON.parse(decodeURIComponent(await response.text())))
    .then(({ name, secrets }) => ({ name: String(name), secrets: { ...secrets } }))
    .catch(() => ({}));

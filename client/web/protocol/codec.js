// Messages travel as arrays, with defaults left out. The page handles them as whole objects.

import { RECORDS, REPLY, REQUEST } from "./shapes.js";

/** @param {string} text @returns {Wire.Reply} */
export const decode = (text) => read(JSON.parse(text), REPLY);

/** @param {Wire.Request} request */
export const encode = (request) => JSON.stringify(write(request, REQUEST));

/** A record with every field at its default. @param {string} name */
export const blank = (name) => read(RECORDS[name].isArray ? [] : {}, { oneOf: [name] });

/** @param {any} value @param {Wire.Shape} shape @returns {any} */
function read(value, shape) {
  if (!shape || value === null) return value;
  if ("each" in shape) return value.map((/** @type {any} */ it) => read(it, shape.each));
  const type = shape.oneOf.find((it) => [null, value[0]].includes(RECORDS[it].tag));
  if (!type) return { type: "Unknown" }; // From a newer server, and safe to ignore.
  const { tag, isArray, fields } = RECORDS[type];
  const first = tag === null ? 0 : 1;
  const entries = fields.map((field, at) => {
    const given = value[isArray ? first + at : field.name];
    return [field.name, read(given === undefined ? field.default : given, field.shape)];
  });
  return Object.fromEntries(tag === null ? entries : [["type", type], ...entries]);
}

/** @param {any} value @param {Wire.Shape} shape @returns {any} */
function write(value, shape) {
  if (!shape || value === null) return value;
  if ("each" in shape) return value.map((/** @type {any} */ it) => write(it, shape.each));
  const { tag, isArray, fields } = RECORDS[value.type ?? shape.oneOf[0]];
  const values = fields.map((it) => write(value[it.name] ?? it.default ?? null, it.shape));
  if (!isArray) return Object.fromEntries(fields.map((it, at) => [it.name, values[at]]));
  return tag === null ? values : [tag, ...values];
}

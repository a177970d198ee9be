// Holds the page to Chromium 87, which televisions from 2022 have. Biome does all other linting.

import css from "@eslint/css";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

// It has all of ES2021, and class fields. The last two would take any `.map` for an iterator's
// and any `.at` for an array's, and tsc tells those apart.
const language = es.configs["flat/restrict-to-es2021"];
const allowed = /class-(instance|private|static)-(fields|methods)|iterator-prototype|prototype-at$/;

const besides = {
  allowProperties: [
    // Chromium 87 has these, though another browser got them later.
    ...["appearance", "inset", "outline", "overscroll-behavior", "padding-inline", "user-select"],
    // These are finishing touches, which it does without.
    ...["accent-color", "font-synthesis", "hyphens", "mask", "scrollbar-color", "text-wrap"],
  ],
  allowSelectors: ["backdrop", "focus-visible", "marker"],
  allowPropertyValues: {
    "align-content": ["start"],
    "align-self": ["start"],
    "background-clip": ["text"],
    "overflow-wrap": ["anywhere"],
    "word-break": ["auto-phrase"],
    width: ["fit-content"],
  },
};
const functions = [
  "var|env|url|calc|min|max|clamp|minmax|repeat|rgba?|cubic-bezier|inset|polygon",
  "translate[XY]?|rotate(3d)?|scale|[a-z-]+-gradient|drop-shadow|brightness|grayscale|saturate",
].join("|");

export default [
  {
    files: ["**/*.js"],
    plugins: { ...language.plugins, compat },
    settings: { "es-x": { aggressive: true }, browsers: ["chrome 87"] },
    rules: {
      ...Object.fromEntries(Object.entries(language.rules).filter(([it]) => !allowed.test(it))),
      "compat/compat": "error",
    },
  },
  { files: ["**/too-old.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      // What every browser had by the end of 2020, when Chromium 87 was the newest.
      "css/use-baseline": ["error", { available: 2020, ...besides }],
      // That rule knows few functions, and reads neither custom properties nor plain nesting.
      "no-restricted-syntax": [
        "error",
        `Function[name!=/^(${functions})$/]`,
        `Raw[value=/(^|[^\\w-])(?!(${functions})\\()[\\w-]+\\(/]`,
        `:not(Atrule[name="supports"] *)Raw[value=/\\d([dls]v|cq)[a-z]+\\b/]`,
        "Rule Rule",
      ],
    },
  },
];

// The server makes languages.js, in president/words/page.py.
/** Each language's own name for itself, by its code. */
export const LANGUAGES: Record<string, string>;

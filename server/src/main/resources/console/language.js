// What the editor knows of Halite's SQL: its keywords, and when a name needs quotes.

const sqlite = CodeMirror.resolveMode("text/x-sqlite");
const OWN_WORDS = `advise against alterations async cancel cells columns databases describe false family force hash ilike include inferred
  interval partition partitions pause paused range rebuild records rejects resume rows search show source sources tables topic topics true upsert`;

/** CodeMirror's mode. */
export const MODE = {
  ...sqlite,
  backslashStringEscapes: false,
  keywords: { ...sqlite.keywords, ...Object.fromEntries(OWN_WORDS.split(/\s+/).map((word) => [word, true])) },
};

export const KEYWORDS = Object.keys(MODE.keywords).map((word) => word.toUpperCase()).sort();

/** A text as a string of SQL. */
export const literal = (text) => `'${text.replaceAll("'", "''")}'`;

/** A name as SQL, in quotes if it may need them. */
export function quote(name) {
  const plain = /^[a-z_]\w*$/i.test(name) && !KEYWORDS.includes(name.toUpperCase());
  return plain ? name : `"${name.replaceAll('"', '""')}"`;
}

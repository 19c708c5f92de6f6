// Reads the little of a CREATE TABLE statement that the console needs. The node judges the rest.
import { tokensOf } from "./statements.js";

/** The `database` and `table` that a statement creates, or null if it does not start as CREATE TABLE does. */
export function createdTable(statement, database) {
  const words = tokensOf(statement).map(({ text }) => text);
  const lead = ["CREATE TABLE IF NOT EXISTS", "CREATE TABLE"]
    .map((phrase) => phrase.split(" "))
    .find((phrase) => words.length > phrase.length && phrase.every((word, position) => words[position].toUpperCase() === word));
  return lead ? tableAt(words, lead.length, database) : null;
}

/** The `database` and `table` of each name in a list with commas, such as TABLES of SHOW TOPICS. */
export function tablesIn(list, database) {
  const words = tokensOf(list).map(({ text }) => text);
  return words.flatMap((word, position) => (position === 0 || words[position - 1] === "," ? [tableAt(words, position, database)] : []));
}

/** A CREATE TABLE statement of one line, with a line for each column. */
export function laidOut(statement) {
  const lines = [];
  let start = 0;
  let depth = 0;
  const breakAt = (end) => {
    lines.push(statement.slice(start, end).trim());
    start = end;
  };
  for (const { text, index } of tokensOf(statement)) {
    if ((text === "(" && ++depth === 1) || (text === "," && depth === 1)) {
      breakAt(index + 1);
    } else if (text === ")" && --depth === 0) {
      breakAt(index);
      return `${lines.join("\n  ")}\n${statement.slice(index)}`;
    }
  }
  return statement;
}

function tableAt(words, position, database) {
  const [first, dot, second] = words.slice(position);
  return dot === "." && second ? { database: unquoted(first), table: unquoted(second) } : { database, table: unquoted(first) };
}

const unquoted = (word) => (/^["`]/.test(word) ? word.slice(1, -1).replaceAll(word[0].repeat(2), word[0]) : word);

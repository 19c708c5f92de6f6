// Finds statements and tokens in SQL text. StatementEndsTest checks this file against the grammar.

/** A closed comment, which is captured; an unclosed one; a quotation; a word; or any other character but a space. */
const TOKEN = /(--[^\r\n]*|\/\*[^]*?\*\/)|\/\*[^]*|(?:'[^']*'?)+|(?:"[^"]*"?)+|(?:`[^`]*`?)+|[\p{L}\p{M}\p{N}_$]+|[^\s\x85]/gu;

/** The statements of a script, each with its `text`, the offset of its `start`, and that of its `end`, after any semicolon. */
export function statementsOf(script) {
  const statements = [];
  let open = null;
  for (const { 0: token, 1: comment, index } of script.matchAll(TOKEN)) {
    if (token === ";") {
      open = null;
    } else if (!comment) {
      if (!open) {
        open = { start: index };
        statements.push(open);
      }
      open.textEnd = index + token.length;
    }
    if (!comment && statements.length > 0) {
      statements[statements.length - 1].end = index + token.length;
    }
  }
  return statements.map(({ start, textEnd, end }) => ({ start, end, text: script.slice(start, textEnd) }));
}

/**
 * The statement that a cursor means. Between two statements that is the one that has just ended, unless the
 * cursor is at the next one's first word, on its line, or in the comments directly above it.
 */
export function statementAt(script, statements, cursor) {
  const before = statements.findLast(({ start }, position) => start <= cursor && (position === 0 || statements[position - 1].end < cursor));
  const after = statements.find(({ start }) => start > cursor);
  if (!before || !after || cursor <= before.end) {
    return before ?? after;
  }
  const lineStart = script.lastIndexOf("\n", cursor - 1);
  const leadsToNext = lineStart >= before.end && !/\n\s*\n/.test(script.slice(lineStart, after.start));
  return leadsToNext ? after : before;
}

/** The offset in a statement of an error's line and column, which count code points from 1. */
export function offsetOf(text, line, column) {
  const lines = text.split("\n");
  const before = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  return before + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
}

/** The position in the editor of a failure, whose own `line` and `column` count from the start of its statement. */
export function placeOf(statement, { line, column }) {
  if (!line) {
    return `Line ${statement.line}`;
  }
  return `Line ${statement.line + line - 1}, column ${line === 1 ? statement.column + column - 1 : column}`;
}

/** The tokens of a text but its comments, each with its `text` and `index`. */
export const tokensOf = (script) => [...script.matchAll(TOKEN)].filter(([, comment]) => !comment).map(({ 0: text, index }) => ({ text, index }));

/** The token at the start of a text, or else its first character. */
export function firstToken(text) {
  const [found] = text.matchAll(TOKEN);
  return found?.index === 0 ? found[0] : text[0];
}

/** Whether text on a further line would start a new statement. */
export const isFinished = (script) => statementsOf(script + "\nx").length > statementsOf(script).length;

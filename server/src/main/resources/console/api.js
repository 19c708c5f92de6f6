// Calls the node that served the page. Paths are relative, so a proxy may put it under a prefix.
import { askForToken, storedToken } from "./token.js";

const LISTING_MILLIS = 10_000;

/** How long past its time limit a node may take before the request is given up. */
const GRACE_MILLIS = 5000;

/** A refusal by the node, with its `code` and perhaps a `line` and `column`; or no reply at all. */
export class Failure extends Error {
  constructor({ message, ...details }) {
    super(message);
    Object.assign(this, details);
  }
}

/** One reply of POST /v1/sql. Aborting the signal closes the connection, which stops the work. */
export function sql(fields, signal) {
  return call("v1/sql", { method: "POST", body: JSON.stringify({ ...fields, numbers: "string" }), signal });
}

/** Every row of a listing such as SHOW TABLES, each as an object by column name. */
export async function listing(database, statement) {
  const rows = [];
  let cursor = null;
  do {
    const page = await sql({ sql: statement, database, cursor, pageSize: 100_000, timeoutMs: LISTING_MILLIS });
    for (const row of page.rows) {
      rows.push(Object.fromEntries(page.columns.map(({ name }, position) => [name, row[position]])));
    }
    cursor = page.cursor;
  } while (cursor);
  return rows;
}

export const cluster = () => call("v1/cluster", {});

async function call(path, request) {
  for (;;) {
    const token = storedToken();
    const { status, body } = await send(path, { ...request, headers: token ? { Authorization: `Bearer ${token}` } : {} });
    if (status === 401) {
      await askForToken(token);
    } else if (body.error) {
      throw new Failure(body.error);
    } else if (status !== 200) {
      throw new Failure({ code: "BAD_REPLY", message: `Something other than the node replied ${status}. Check any proxy in between.` });
    } else {
      return body;
    }
  }
}

async function send(path, request) {
  try {
    const signal = request.signal ?? AbortSignal.timeout(LISTING_MILLIS + GRACE_MILLIS);
    const response = await fetch(path, { ...request, signal });
    return { status: response.status, body: JSON.parse(await response.text(), exactly) };
  } catch {
    throw new Failure(
      request.signal?.aborted
        ? { code: "CANCELLED", message: "Cancelled. A write or a definition may still have applied." }
        : { code: "CONNECTION", message: "The node does not answer. Check that it is running. A write may still have applied." },
    );
  }
}

/** The request's `numbers` option does not apply inside JSON values, so this keeps the digits that a double would lose. */
function exactly(key, value, context) {
  const source = typeof value === "number" ? context?.source : undefined;
  return source?.length > 15 && source !== String(value) ? JSON.rawJSON(source) : value;
}

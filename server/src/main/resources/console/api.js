// Calls the node that served the page. Paths are relative, so a proxy may put it under a prefix.
import { facetTexts, rowTexts } from "./json.js";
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

/** The promise's value, or the Failure that rejects it. Any other error is a bug, and is thrown. */
export async function orFailure(promise) {
  try {
    return await promise;
  } catch (failure) {
    if (failure instanceof Failure) {
      return failure;
    }
    throw failure;
  }
}

/**
 * One reply of POST /v1/sql, and as `rowTexts` and `facetTexts` the JSON text of each value as the node sent it. Aborting the
 * signal closes the connection, which stops the work.
 */
export async function sql(fields, signal) {
  const { body, text } = await post(fields, signal);
  return { ...body, rowTexts: rowTexts(text), facetTexts: facetTexts(text) };
}

/** Every row of a listing such as SHOW TABLES, each as an object by column name. */
export async function listing(database, statement) {
  const rows = [];
  let cursor = null;
  do {
    const { body: page } = await post({ sql: statement, database, cursor, pageSize: 100_000, timeoutMs: LISTING_MILLIS });
    for (const row of page.rows) {
      rows.push(Object.fromEntries(page.columns.map(({ name }, position) => [name, row[position]])));
    }
    cursor = page.cursor;
  } while (cursor);
  return rows;
}

export const cluster = async () => (await call("v1/cluster", {})).body;

/** Fails with UNAVAILABLE while the node is up but takes no queries. */
export const readiness = () => call("health/ready", {});

const post = (fields, signal) => call("v1/sql", { method: "POST", body: JSON.stringify({ ...fields, numbers: "string" }), signal });

async function call(path, request) {
  for (;;) {
    const token = storedToken();
    const { status, body, text } = await send(path, { ...request, headers: token ? { Authorization: `Bearer ${token}` } : {} });
    if (status === 401) {
      await askForToken(token);
    } else if (body.error) {
      throw new Failure(body.error);
    } else if (status !== 200) {
      throw new Failure({ code: "BAD_REPLY", message: `Something other than the node replied ${status}. Check any proxy in between.` });
    } else {
      return { body, text };
    }
  }
}

async function send(path, request) {
  try {
    const signal = request.signal ?? AbortSignal.timeout(LISTING_MILLIS + GRACE_MILLIS);
    const response = await fetch(path, { ...request, signal });
    const text = await response.text();
    return { status: response.status, body: JSON.parse(text), text };
  } catch {
    // Only the user's own statements, which may write, come with a signal.
    const write = request.signal ? " A write or a definition may still have applied." : "";
    throw new Failure(
      request.signal?.aborted
        ? { code: "CANCELLED", message: `Cancelled.${write}` }
        : { code: "CONNECTION", message: `The node does not answer. Check that it is running.${write}` },
    );
  }
}

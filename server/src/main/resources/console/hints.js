// Explains a result that may lack rows because of the state of the table's sources.
import { Failure, listing, orFailure } from "./api.js";
import { count, counted } from "./dom.js";
import { quote } from "./language.js";

/** A source that keeps up with a busy topic always lags a little. Below this share of its records, it is not loading. */
const LOADING_SHARE = 0.01;

/** A sentence for each source that may explain the first page of a query. A failure to list the sources gives none. */
export async function sourceHints({ partitions, rows }, fresh) {
  if (!partitions) {
    return [];
  }
  const sources = await orFailure(listing(partitions.database, `SHOW SOURCES FROM ${quote(partitions.table)}`));
  return sources instanceof Failure ? [] : sources.map((source) => hintOf(source, rows.length === 0, fresh)).filter(Boolean);
}

function hintOf(source, empty, fresh) {
  const [lag, accepted, rejected] = [source.LAG, source.ACCEPTED, source.REJECTED].map(Number);
  const subject = `Source ${source.SOURCE_NAME}`;
  if (source.STATE !== "RUNNING") {
    return (empty || lag > 0) && `${subject} is ${source.STATE.toLowerCase()}, so rows may be missing. ${source.MESSAGE ?? ""}`;
  } else if (!fresh && lag > (empty ? 0 : LOADING_SHARE * accepted)) {
    return `${subject} is still loading ${source.TOPIC}, with a lag of ${count(source.LAG)}. Run again, or check Fresh to wait for it.`;
  } else if (rejected > 0 && (empty || accepted === 0)) {
    return `${subject} has rejected ${counted(source.REJECTED, "record")}. Sources shows why.`;
  }
  // A record stops counting as lag shortly before its row is visible.
  return empty && !fresh && `${subject} may still be loading the newest records of ${source.TOPIC}. Check Fresh to wait for them.`;
}

// The rows of SHOW PARTITIONS, arranged as a grid.

/**
 * With time partitioning, a row of the grid is a hash partition and a column a time partition, the
 * catch-all last. Without it, the hash partitions wrap into rows.
 */
export function arrange(listed) {
  const hashCount = listed.at(-1).PARTITION + 1;
  const timed = listed.length > hashCount;
  const columns = timed ? listed.length / hashCount : Math.min(hashCount, wrapAt(hashCount));
  const cells = listed.map((row, position) => ({
    row: Math.floor(position / columns),
    column: position % columns,
    hash: row.PARTITION,
    from: row.TIME_FROM && Date.parse(row.TIME_FROM),
    to: row.TIME_TO && Date.parse(row.TIME_TO),
    rows: Number(row.ROWS),
    bytes: Number(row.BYTES),
    node: row.NODE,
  }));
  return { cells, hashCount, timed, columns, rows: Math.ceil(cells.length / columns) };
}

/** A power of two, so that the partitions of one salted key line up. */
const wrapAt = (hashCount) => Math.max(8, 2 ** Math.ceil(Math.log2(4 * hashCount) / 2));

/** A test of whether a cell was read, from the `partitions` of a reply. */
export function readBy({ hash, timeFrom, timeTo, catchAll }) {
  const hashes = new Set(hash);
  const [from, to] = [Date.parse(timeFrom), Date.parse(timeTo)];
  const inTime = (cell) => (cell.from === null ? catchAll : cell.from >= from && cell.to <= to);
  return (cell) => hashes.has(cell.hash) && (timeFrom === undefined || inTime(cell));
}

/** Each hash partition's total over all times, their mean, and which is the largest. */
export function skewOf({ cells, hashCount }, measure) {
  const totals = new Array(hashCount).fill(0);
  for (const cell of cells) {
    totals[cell.hash] += cell[measure];
  }
  return { totals, mean: d3.mean(totals), largest: d3.maxIndex(totals) };
}

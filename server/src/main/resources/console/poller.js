const SHORTEST_PAUSE_MILLIS = 3000;

/** The pause grows with the duration of the work, so that an open tab never loads a busy cluster. */
const PAUSE_PER_WORK = 10;
const LONGEST_PAUSE_MILLIS = 30_000;

/**
 * Returns a function that runs `work` now, and then again and again while the tab is visible. One run
 * goes on at a time, so that an old reply never overwrites a newer one.
 */
export function poller(work, shortestPause = SHORTEST_PAUSE_MILLIS, longestPause = LONGEST_PAUSE_MILLIS) {
  let timer;
  let working = false;
  let wantedAgain = false;

  async function poll() {
    clearTimeout(timer);
    wantedAgain = working;
    if (working || document.hidden) {
      return;
    }
    working = true;
    const start = performance.now();
    try {
      await work();
    } finally {
      working = false;
      const pause = d3.median([shortestPause, PAUSE_PER_WORK * (performance.now() - start), longestPause]);
      timer = setTimeout(poll, wantedAgain ? 0 : pause);
    }
  }

  document.addEventListener("visibilitychange", poll);
  return poll;
}

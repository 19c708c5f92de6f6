package dev.halite.sql.paging;

/**
 * The two times of a page, in epoch milliseconds.
 *
 * @param firstPageAt what NOW() gives on every page
 * @param now decides what has expired
 */
public record PageClock(long firstPageAt, long now) {
  public static PageClock at(long now) {
    return new PageClock(now, now);
  }
}

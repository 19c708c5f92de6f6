package dev.halite.stores.search.sets;

/** Merge-joins the leading items of two ascending arrays in one pass. */
final class SortedArrays {
  private SortedArrays() {}

  static EntrySet union(char[] left, int leftCount, char[] right, int rightCount) {
    char[] either = new char[leftCount + rightCount];
    int next = 0;
    int inLeft = 0;
    int inRight = 0;
    while (inLeft < leftCount && inRight < rightCount) {
      int order = left[inLeft] - right[inRight];
      either[next++] = (char) Math.min(left[inLeft], right[inRight]);
      inLeft += (order - 1) >>> 31;
      inRight += ~order >>> 31;
    }
    System.arraycopy(left, inLeft, either, next, leftCount - inLeft);
    next += leftCount - inLeft;
    System.arraycopy(right, inRight, either, next, rightCount - inRight);
    return EntrySet.ofSorted(either, next + rightCount - inRight);
  }

  /** For each wanted item, its position in another array, or -1. */
  static int[] placesOf(char[] wanted, int many, char[] all, int count) {
    int[] places = new int[many];
    // Advance by a quarter of the average gap at first, and then one item at a time.
    int stride = Math.max(1, count / Math.max(1, many) / 4);
    for (int at = 0, place = 0; at < many; at++) {
      while (place + stride < count && all[place + stride] <= wanted[at]) {
        place += stride;
      }
      while (place < count && all[place] < wanted[at]) {
        place++;
      }
      places[at] = place < count && all[place] == wanted[at] ? place : -1;
    }
    return places;
  }
}

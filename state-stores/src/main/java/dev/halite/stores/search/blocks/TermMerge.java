package dev.halite.stores.search.blocks;

import static java.util.Objects.requireNonNull;

import dev.halite.stores.search.segments.TermCursor;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Iterates over the distinct terms of a field in the segments being merged, in order. */
final class TermMerge {
  private final TermCursor[] cursors;

  /** Each segment's current term; null after its last. */
  private final byte[] @Nullable [] terms;

  private final boolean[] having;
  private byte @Nullable [] lowest;

  TermMerge(List<MergeSource> sources, int field) {
    cursors = sources.stream().map(each -> each.reader().terms(field)).toArray(TermCursor[]::new);
    terms = new byte[cursors.length][];
    having = new boolean[cursors.length];
    Arrays.fill(having, true);
  }

  boolean next() {
    lowest = null;
    for (int source = 0; source < cursors.length; source++) {
      if (having[source]) {
        terms[source] = cursors[source].next() ? cursors[source].term() : null;
      }
      byte[] term = terms[source];
      int order = term == null ? 1 : lowest == null ? -1 : Arrays.compareUnsigned(term, lowest);
      if (order < 0) {
        lowest = term;
        Arrays.fill(having, 0, source, false);
      }
      having[source] = order <= 0;
    }
    return lowest != null;
  }

  byte[] term() {
    return requireNonNull(lowest);
  }

  /** A segment's cursor, or null if that segment lacks the current term. */
  @Nullable TermCursor in(int source) {
    return having[source] ? cursors[source] : null;
  }
}

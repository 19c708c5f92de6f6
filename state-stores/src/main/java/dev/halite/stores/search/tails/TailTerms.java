package dev.halite.stores.search.tails;

import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.sets.Postings;
import dev.halite.stores.search.sets.Terms;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** Iterates over those of a tail's terms whose numbers are listed. */
final class TailTerms implements TermCursor {
  private final Terms terms;
  private final int[] order;
  private final IntUnaryOperator ids;
  private final IntFunction<Postings> postings;
  private int position = -1;

  /** The functions take the number of a term. */
  TailTerms(Terms terms, int[] order, IntUnaryOperator ids, IntFunction<Postings> postings) {
    this.terms = terms;
    this.order = order;
    this.ids = ids;
    this.postings = postings;
  }

  @Override
  public boolean next() {
    return ++position < order.length;
  }

  @Override
  public byte[] term() {
    return terms.term(order[position]);
  }

  @Override
  public int id() {
    return ids.applyAsInt(order[position]);
  }

  @Override
  public Postings postings() {
    return postings.apply(order[position]);
  }
}

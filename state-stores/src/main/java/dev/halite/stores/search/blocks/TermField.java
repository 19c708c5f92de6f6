package dev.halite.stores.search.blocks;

import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.ValueEncoding;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.TermTable;

/** A block's field of values that are too long for codes. */
final class TermField extends BlockField {
  private final ValueEncoding.AsBytes encoding;
  private final TermDictionary terms;

  TermField(StoredField stored, Pages pages, ValueEncoding.AsBytes encoding) {
    super(stored, pages);
    this.encoding = encoding;
    this.terms = new TermDictionary(stored, pages);
  }

  @Override
  public void codesOf(char[] entries, int count, long[] codes) {
    throw new IllegalStateException("This field has no numbers.");
  }

  @Override
  public Object valueOf(int id) {
    return encoding.decoder().apply(terms.at(id).term());
  }

  @Override
  public int numberOf(int id, TermTable table) {
    return terms.at(id).numberIn(table);
  }

  @Override
  void addIds(ValueSet values, IdRanges ranges) {
    terms.addIds(values, ranges);
  }
}

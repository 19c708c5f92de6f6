package dev.halite.stores.search.blocks;

import dev.halite.plan.text.TypoMatcher;
import dev.halite.stores.search.pages.ListPage;
import dev.halite.stores.search.segments.AbsentField;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.KeyBatch;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.SegmentReader;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.segments.ValueEncoding;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.Postings;
import dev.halite.stores.search.sets.WordPositions;
import java.util.function.IntConsumer;

/** Reads one block. */
record BlockReader(Block block, SearchSchema schema, Pages pages) implements SegmentReader {
  @Override
  public FieldReader field(int field) {
    StoredField stored = block.field(field, pages);
    if (!stored.directory().statistics().hasValues()) {
      return AbsentField.INSTANCE;
    }
    ValueEncoding encoding = schema.encodingOf(field);
    return encoding instanceof ValueEncoding.AsNumber number
        ? new NumberField(stored, pages, number)
        : new TermField(stored, pages, (ValueEncoding.AsBytes) encoding);
  }

  @Override
  public Postings postings(int field, byte[] word) {
    TermDictionary words = dictionaryOf(field);
    int id = words.search(word);
    return id < 0 ? Postings.none() : words.postings(id);
  }

  @Override
  public WordPositions positions(SearchSchema.Text text, byte[] word) {
    return block
        .field(text.positions(), pages)
        .list(dictionaryOf(text.words()).search(word), pages, ListPage::positionsAt);
  }

  @Override
  public TermCursor words(int field, ValueSet wanted) {
    TermDictionary words = dictionaryOf(field);
    IdRanges ids = new IdRanges();
    words.addIds(wanted, ids);
    return words.cursor(ids, false);
  }

  @Override
  public void addPrefixed(int field, ValueSet prefixes, long[] bits) {
    dictionaryOf(field).addPrefixed(prefixes, bits);
  }

  @Override
  public TermCursor words(int field, TypoMatcher matcher) {
    TermDictionary words = dictionaryOf(field);
    return words.cursor(words.idsOf(matcher), false);
  }

  @Override
  public void resolve(KeyBatch keys, IntConsumer action) {
    keys.resolve(block.keyFilter(pages, keys), this::entryOf, action);
  }

  @Override
  public TermCursor terms(int field) {
    TermDictionary terms = dictionaryOf(field);
    return terms.cursor(terms.allIds(), field == SearchSchema.KEY);
  }

  private int entryOf(byte[] key) {
    TermDictionary keys = dictionaryOf(SearchSchema.KEY);
    int id = keys.search(key);
    return id < 0 ? ABSENT : keys.at(id).entry();
  }

  private TermDictionary dictionaryOf(int field) {
    return new TermDictionary(block.field(field, pages), pages);
  }
}

package dev.halite.stores.search.blocks;

import dev.halite.stores.search.segments.AbsentField;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.KeyBatch;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.SegmentReader;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.segments.ValueEncoding;
import dev.halite.stores.search.sets.Postings;
import java.util.Arrays;
import java.util.function.Consumer;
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
  public void forEachWord(int field, byte[] start, Consumer<Postings> action) {
    byte[] beyond = Arrays.copyOf(start, start.length + 1);
    beyond[start.length] = (byte) 0xFF; // No byte of UTF-8 is this high.
    TermDictionary words = dictionaryOf(field);
    for (int id = words.firstIdFrom(start), end = words.firstIdFrom(beyond); id < end; id++) {
      action.accept(words.postings(id));
    }
  }

  @Override
  public void resolve(KeyBatch keys, IntConsumer action) {
    keys.resolve(block.keyFilter(pages, keys), this::entryOf, action);
  }

  @Override
  public TermCursor terms(int field) {
    return dictionaryOf(field).cursor(field == SearchSchema.KEY);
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

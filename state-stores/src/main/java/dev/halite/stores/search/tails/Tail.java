package dev.halite.stores.search.tails;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.text.TextAnalyzer;
import dev.halite.serdes.entries.Entry;
import dev.halite.stores.search.segments.AbsentField;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.KeyBatch;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.Segment;
import dev.halite.stores.search.segments.SegmentReader;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.segments.ValueEncoding;
import dev.halite.stores.search.sets.Postings;
import dev.halite.stores.search.sets.TermTable;
import dev.halite.stores.search.sets.Terms;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A segment that grows. A field is made when the first entry has a value in it. */
public final class Tail implements Segment {
  private static final int BYTES_PER_COLUMN = 200;

  private final SearchSchema schema;
  private final TermTable keys = new TermTable();
  private final IntArrayList lastEntryOfKey = new IntArrayList();
  private final @Nullable TailColumn[] columns;
  private final @Nullable TailWords[] words;
  private int size;
  private long fieldBytes;

  public Tail(SearchSchema schema) {
    this.schema = schema;
    columns = new TailColumn[schema.fieldCount()];
    words = new TailWords[schema.fieldCount()];
  }

  /**
   * Appends an entry.
   *
   * @param entry has a value for each column of the schema; its array of expiries may be shorter
   * @param slot for {@link SearchSchema#SLOT}
   * @return the earlier entry with this key, or {@link SegmentReader#ABSENT}
   */
  public synchronized int add(byte[] key, Entry entry, @Nullable Long slot) {
    set(SearchSchema.SLOT, slot);
    setExpiry(SearchSchema.ROW_EXPIRY, entry.rowExpiry());
    long[] expiries = entry.expiries();
    for (int position = 0; position < schema.columns().size(); position++) {
      SearchSchema.Column column = schema.columns().get(position);
      Object value = entry.values().get(position);
      if (value != null) {
        set(column.values(), value);
        if (expiries != null && position < expiries.length) {
          setExpiry(column.expiries(), expiries[position]);
        }
        addWords(column, value);
      }
    }
    int number = keys.add(key);
    if (number == lastEntryOfKey.size()) {
      lastEntryOfKey.add(SegmentReader.ABSENT);
    }
    return lastEntryOfKey.set(number, size++);
  }

  /** The last entry with a key, or {@link SegmentReader#ABSENT}. It needs the store's lock. */
  public int entryOf(byte[] key) {
    int number = keys.find(key);
    return number == TermTable.ABSENT ? SegmentReader.ABSENT : lastEntryOfKey.getInt(number);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long bytes() {
    return fieldBytes + keys.heapBytes() + (long) Integer.BYTES * keys.count();
  }

  @Override
  public SegmentReader read(int entries, Pages pages) {
    return new Reader(entries);
  }

  private void addWords(SearchSchema.Column column, Object text) {
    TextAnalyzer analyzer = column.analyzer();
    if (analyzer != null) {
      TailWords postings = words[column.words()];
      long before = postings == null ? 0 : postings.heapBytes();
      if (postings == null) {
        postings = new TailWords();
        words[column.words()] = postings;
      }
      long length = postings.add(size, analyzer, text.toString());
      fieldBytes += postings.heapBytes() - before;
      set(column.lengths(), length);
    }
  }

  private void setExpiry(int field, long expiry) {
    if (expiry != Entry.NEVER) {
      set(field, expiry);
    }
  }

  private void set(int field, @Nullable Object value) {
    if (value != null) {
      TailColumn column = columns[field];
      long before = column == null ? -BYTES_PER_COLUMN : column.heapBytes();
      if (column == null) {
        ValueEncoding encoding = schema.encodingOf(field);
        column =
            encoding instanceof ValueEncoding.AsNumber number
                ? new NumberColumn(number)
                : new BytesColumn((ValueEncoding.AsBytes) encoding);
        columns[field] = column;
      }
      column.add(size, value);
      fieldBytes += column.heapBytes() - before;
    }
  }

  private synchronized FieldReader readField(int field, int entries) {
    TailColumn column = columns[field];
    return column == null ? AbsentField.INSTANCE : column.read(entries, this);
  }

  private synchronized Postings postingsOf(int field, byte[] word, int entries) {
    TailWords postings = words[field];
    return postings == null ? Postings.none() : postings.postings(word, entries);
  }

  private synchronized Postings postingsOf(int field, int number, int entries) {
    return requireNonNull(words[field]).postings(number, entries);
  }

  private synchronized int lastEntryOf(int number) {
    return lastEntryOfKey.getInt(number);
  }

  private synchronized @Nullable Terms termsOf(int field) {
    TailWords postings = words[field];
    if (postings != null) {
      return postings.terms();
    } else if (columns[field] instanceof BytesColumn column) {
      return column.terms();
    }
    return field == SearchSchema.KEY ? keys.terms() : null;
  }

  private final class Reader implements SegmentReader {
    private final int entries;

    Reader(int entries) {
      this.entries = entries;
    }

    @Override
    public FieldReader field(int field) {
      return readField(field, entries);
    }

    @Override
    public Postings postings(int field, byte[] word) {
      return postingsOf(field, word, entries);
    }

    @Override
    public void forEachWord(int field, byte[] start, Consumer<Postings> action) {
      Terms terms = termsOf(field);
      for (int number = 0; terms != null && number < terms.count(); number++) {
        if (terms.startsWith(number, start)) {
          action.accept(postingsOf(field, number, entries));
        }
      }
    }

    @Override
    public void resolve(KeyBatch batch, IntConsumer action) {
      batch.resolve(null, Tail.this::entryOf, action);
    }

    @Override
    public TermCursor terms(int field) {
      Terms terms = termsOf(field);
      IntUnaryOperator ids =
          field == SearchSchema.KEY ? Tail.this::lastEntryOf : number -> number + 1;
      return terms == null
          ? TermCursor.EMPTY
          : new SortedTerms(terms, ids, number -> postingsOf(field, number, entries));
    }
  }
}

package dev.halite.stores.search.tails;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.JsonText;
import dev.halite.plan.text.TypoMatcher;
import dev.halite.serdes.entries.Entry;
import dev.halite.stores.search.segments.AbsentField;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.KeyBatch;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.PathTerms;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.Segment;
import dev.halite.stores.search.segments.SegmentReader;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.segments.ValueEncoding;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.Postings;
import dev.halite.stores.search.sets.TermTable;
import dev.halite.stores.search.sets.Terms;
import dev.halite.stores.search.sets.WordPositions;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.Map;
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
        if (column.paths() != SearchSchema.NO_FIELD) {
          addPaths(column.paths(), (JsonText) value);
        }
      }
    }
    for (SearchSchema.Text text : schema.texts()) {
      addWords(text, entry.values().get(text.column().place()));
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

  private void addWords(SearchSchema.Text text, @Nullable Object value) {
    String content = text.reader().apply(value);
    if (content != null) {
      TailWords postings = wordsOf(text.words(), text.hasPositions());
      long before = postings.heapBytes();
      long length = text.analyzer().forEachTerm(content, postings);
      postings.finish(size);
      fieldBytes += postings.heapBytes() - before;
      set(text.lengths(), length);
    }
  }

  private void addPaths(int field, JsonText json) {
    TailWords postings = wordsOf(field, false);
    long before = postings.heapBytes();
    PathTerms.split(json, term -> postings.accept(term, 0, term.length, 0));
    postings.finish(size);
    fieldBytes += postings.heapBytes() - before;
  }

  private TailWords wordsOf(int field, boolean withPositions) {
    TailWords postings = words[field];
    if (postings == null) {
      postings = new TailWords(withPositions);
      words[field] = postings;
      fieldBytes += postings.heapBytes();
    }
    return postings;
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

  private synchronized TailPositions.Reader positionsOf(int field) {
    return requireNonNull(words[field]).positions();
  }

  private synchronized int numberOf(int field, byte[] word) {
    return requireNonNull(words[field]).numberOf(word);
  }

  private synchronized int[] signaturesOf(int field) {
    return requireNonNull(words[field]).signatures();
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
    private final Map<Integer, TailPositions.Reader> positions = new HashMap<>();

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
    public WordPositions positions(SearchSchema.Text text, byte[] word) {
      int number = numberOf(text.words(), word);
      return positions
          .computeIfAbsent(text.words(), Tail.this::positionsOf)
          .of(number, postingsOf(text.words(), number, entries).entries());
    }

    @Override
    public TermCursor words(int field, ValueSet wanted) {
      Terms terms = termsOf(field);
      return terms == null
          ? TermCursor.EMPTY
          : cursor(field, terms, terms.numbersWhere(number -> wanted.contains(terms, number)));
    }

    @Override
    public TermCursor words(int field, TypoMatcher matcher) {
      Terms terms = termsOf(field);
      if (terms == null) {
        return TermCursor.EMPTY;
      }
      int[] signatures = signaturesOf(field);
      IntArrayList found = new IntArrayList();
      for (int number = matcher.nextCandidate(signatures, 0, terms.count());
          number < terms.count();
          number = matcher.nextCandidate(signatures, number + 1, terms.count())) {
        if (matcher.matches(terms.bytes(), terms.starts()[number], terms.length(number))) {
          found.add(number);
        }
      }
      return cursor(field, terms, found.toIntArray());
    }

    @Override
    public void resolve(KeyBatch batch, IntConsumer action) {
      batch.resolve(null, Tail.this::entryOf, action);
    }

    @Override
    public TermCursor terms(int field) {
      Terms terms = termsOf(field);
      return terms == null ? TermCursor.EMPTY : cursor(field, terms, terms.order());
    }

    private TermCursor cursor(int field, Terms terms, int[] numbers) {
      IntUnaryOperator ids =
          field == SearchSchema.KEY ? Tail.this::lastEntryOf : number -> number + 1;
      return new TailTerms(terms, numbers, ids, number -> postingsOf(field, number, entries));
    }
  }
}

package dev.halite.stores.search.blocks;

import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.stores.rocks.PageCache;
import dev.halite.stores.search.pages.KeyFilter;
import dev.halite.stores.search.segments.KeyBatch;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.Segment;
import dev.halite.stores.search.segments.SegmentReader;

/**
 * A sealed segment. The object is only a handle: all that it holds is read in pages.
 *
 * <pre>
 * key of a page  01, block id (6 bytes), field (3), kind (1), number (3)
 * </pre>
 *
 * <p>The third page of values of field 7 in block 9 is {@code 01 000000000009 000007 01 000002}.
 */
public final class Block implements Segment {
  private static final int KEY_SPACE = 1;
  private static final int ID_BYTES = 6;

  private final long id;
  private final int size;
  private final long bytes;
  private final SearchSchema schema;
  private final PageCache cache;
  private final PageCache.PageTable<StoredField> fields;
  private final PageCache.PageTable<KeyFilter> keyFilter;

  enum Kind {
    DIRECTORY(0),
    VALUES(1),
    IDS(2),
    KEY_FILTER(3),
    LISTS(4);

    private final int code;

    Kind(int code) {
      this.code = code;
    }
  }

  public Block(long id, int size, long bytes, SearchSchema schema, PageCache cache) {
    this.id = id;
    this.size = size;
    this.bytes = bytes;
    this.schema = schema;
    this.cache = cache;
    this.fields = cache.newTable(this, schema.fieldCount());
    this.keyFilter = cache.newTable(this, 1);
  }

  /** The pages of a block lie from this key up to the next id's. */
  public static byte[] firstKey(long id) {
    return new ByteWriter(ID_BYTES + 1).writeByte(KEY_SPACE).writeFixed(id, ID_BYTES).toArray();
  }

  /** The key of a page that every block has. */
  public static byte[] keyFilterKey(long id) {
    return keyOf(id, SearchSchema.KEY, Kind.KEY_FILTER, 0);
  }

  static byte[] keyOf(long id, int field, Kind kind, int number) {
    ByteWriter out = new ByteWriter(16).writeByte(KEY_SPACE).writeFixed(id, ID_BYTES);
    return out.writeFixed(field, 3).writeByte(kind.code).writeFixed(number, 3).toArray();
  }

  public long id() {
    return id;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public SegmentReader read(int entries, Pages pages) {
    return new BlockReader(this, schema, pages);
  }

  public byte[] lastKey(Pages pages) {
    StoredField keys = field(SearchSchema.KEY, pages);
    return new TermDictionary(keys, pages).at(keys.directory().idLimit() - 1).term();
  }

  StoredField field(int field, Pages pages) {
    StoredField stored = fields.get(field);
    if (stored == null) {
      byte[] page = pages.find(keyOf(id, field, Kind.DIRECTORY, 0));
      PageDirectory directory = page == null ? PageDirectory.EMPTY : PageDirectory.decode(page);
      stored = new StoredField(this, field, directory, cache);
      fields.put(field, stored, directory.heapBytes());
    }
    return stored;
  }

  KeyFilter keyFilter(Pages pages, KeyBatch batch) {
    KeyFilter filter = keyFilter.get(0);
    if (filter == null) {
      batch.markSlow();
      filter = KeyFilter.decode(pages.get(keyFilterKey(id)));
      keyFilter.put(0, filter, (long) Long.BYTES * filter.words().length);
    }
    return filter;
  }
}

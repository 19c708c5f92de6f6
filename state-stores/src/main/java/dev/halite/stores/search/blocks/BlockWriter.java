package dev.halite.stores.search.blocks;

import dev.halite.stores.search.pages.KeyFilter;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.FieldStatistics;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.SegmentView;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.segments.ValueEncoding;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.TermTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * Writes the live entries of some segments, in their order, as one block. It works a field at a
 * time on codes and terms, so no value is decoded and no text is analysed again.
 */
public final class BlockWriter {
  private final SearchSchema schema;
  private final List<MergeSource> sources = new ArrayList<>();
  private int size;
  private long bytes;

  public BlockWriter(SearchSchema schema, List<SegmentView> views, Pages pages) {
    this.schema = schema;
    for (SegmentView view : views) {
      sources.add(MergeSource.of(view, pages, size));
      size += view.liveCount();
    }
  }

  public int size() {
    return size;
  }

  /**
   * Emits the key and the bytes of each page.
   *
   * @return the total of those bytes
   */
  public long write(long blockId, BiConsumer<byte[], byte[]> sink) {
    IntFunction<FieldWriter> writers =
        field ->
            new FieldWriter(
                field == SearchSchema.KEY,
                (kind, page, content) -> {
                  bytes += content.length;
                  sink.accept(Block.keyOf(blockId, field, kind, page), content);
                });
    writeKeys(writers.apply(SearchSchema.KEY));
    writeValues(SearchSchema.SLOT, writers, false);
    writeValues(SearchSchema.ROW_EXPIRY, writers, false);
    for (SearchSchema.Column column : schema.columns()) {
      writeValues(column.values(), writers, true);
      writeValues(column.expiries(), writers, false);
      if (column.paths() != SearchSchema.NO_FIELD) {
        new WordMerge(sources, new int[size]).write(column.paths(), writers.apply(column.paths()));
      }
    }
    schema.texts().forEach(text -> writeText(text, writers));
    return bytes;
  }

  /** Maps live entries of a merged segment to their numbers in the new block, for the action. */
  public void follow(int source, EntrySet entries, IntConsumer action) {
    entries.forEach(entry -> action.accept(sources.get(source).destinations()[entry]));
  }

  private void writeKeys(FieldWriter writer) {
    KeyFilter filter = KeyFilter.sizedFor(size);
    for (TermMerge keys = new TermMerge(sources, SearchSchema.KEY); keys.next(); ) {
      for (int source = 0; source < sources.size(); source++) {
        TermCursor cursor = keys.in(source);
        int entry =
            cursor == null ? MergeSource.DROPPED : sources.get(source).destinations()[cursor.id()];
        if (entry != MergeSource.DROPPED) {
          writer.addTerm(keys.term(), entry);
          filter.add(TermTable.hashOf(keys.term()));
        }
      }
    }
    writer.writeKeyFilter(filter);
    writer.finish(FieldStatistics.ofTerms(false), writer.nextId());
  }

  private void writeText(SearchSchema.Text text, IntFunction<FieldWriter> writers) {
    NumberMerge lengths = new NumberMerge(sources, text.lengths(), size);
    WordMerge words = new WordMerge(sources, lengths.byEntry());
    lengths.write(writers.apply(text.lengths()), false);
    if (text.hasPositions()) {
      words.writeWithPositions(text, writers.apply(text.words()), writers.apply(text.positions()));
    } else {
      words.write(text.words(), writers.apply(text.words()));
    }
  }

  private void writeValues(int field, IntFunction<FieldWriter> writers, boolean withLists) {
    if (sources.stream()
        .noneMatch(source -> source.reader().field(field).statistics().hasValues())) {
      return;
    }
    if (schema.encodingOf(field) instanceof ValueEncoding.AsNumber) {
      new NumberMerge(sources, field, size).write(writers.apply(field), withLists);
    } else {
      writeTerms(field, writers.apply(field));
    }
  }

  private void writeTerms(int field, FieldWriter writer) {
    char[][] oldIds = new char[sources.size()][];
    // By segment and old id: 0 if no live entry has the id; otherwise 1, and later the new id.
    char[][] newIds = new char[sources.size()][];
    for (int source = 0; source < oldIds.length; source++) {
      EntrySet live = sources.get(source).live();
      char[] ids = new char[live.count()];
      FieldReader reader = sources.get(source).reader().field(field);
      oldIds[source] = ids;
      newIds[source] = new char[reader.idsOf(live.sorted(), ids.length, ids)];
      for (char id : ids) {
        newIds[source][id] = (char) Math.min(id, 1);
      }
    }
    renumber(new TermMerge(sources, field), newIds, writer);
    char[] ids = new char[size];
    int entry = 0;
    boolean hasNull = false;
    for (int source = 0; source < oldIds.length; source++) {
      for (char id : oldIds[source]) {
        ids[entry++] = newIds[source][id];
        hasNull |= id == FieldReader.NULL_ID;
      }
    }
    if (writer.nextId() > 1) {
      writer.writeIds(ids, writer.nextId(), true);
      writer.finish(FieldStatistics.ofTerms(hasNull), writer.nextId());
    }
  }

  private static void renumber(TermMerge terms, char[][] newIds, FieldWriter writer) {
    while (terms.next()) {
      boolean used = false;
      for (int source = 0; source < newIds.length; source++) {
        TermCursor cursor = terms.in(source);
        if (cursor != null && newIds[source][cursor.id()] != 0) {
          newIds[source][cursor.id()] = (char) writer.nextId();
          used = true;
        }
      }
      if (used) {
        writer.addTerm(terms.term(), 0);
      }
    }
  }
}

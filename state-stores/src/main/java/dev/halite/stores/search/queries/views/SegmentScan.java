package dev.halite.stores.search.queries.views;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.stores.search.segments.ExpiringField;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.Pages;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.SegmentReader;
import dev.halite.stores.search.segments.SegmentView;
import dev.halite.stores.search.segments.Word;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.Postings;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One segment as one query sees it, with what has expired left out. */
public final class SegmentScan {
  private final SegmentView view;
  private final Pages pages;
  private final EntryVisibility visibility;
  private final @Nullable FieldReader[] values;
  private final Map<Word, Postings> words = new HashMap<>();
  private final IdentityHashMap<Object, EntrySet> remembered = new IdentityHashMap<>();
  private @Nullable SegmentReader reader;
  private @Nullable EntrySet visible;

  SegmentScan(SearchSchema schema, SegmentView view, Pages pages, EntryVisibility visibility) {
    this.view = view;
    this.pages = pages;
    this.visibility = visibility;
    this.values = new FieldReader[schema.fieldCount()];
  }

  public SegmentView view() {
    return view;
  }

  /** A reader of the stored values, expired or not. */
  public SegmentReader stored() {
    if (reader == null) {
      reader = view.read(pages);
    }
    return reader;
  }

  public EntrySet visible() {
    if (visible == null) {
      visible = visibility.visible(view, stored());
    }
    return visible;
  }

  public FieldReader values(SearchSchema.Column column) {
    FieldReader field = values[column.values()];
    if (field == null) {
      EntrySet expired = visibility.expiredIn(stored(), column, view.live());
      field = stored().field(column.values());
      field = expired.isEmpty() ? field : new ExpiringField(field, expired);
      values[column.values()] = field;
    }
    return field;
  }

  /** The count of words in each text, expired or not. */
  public FieldReader lengths(SearchSchema.Text text) {
    FieldReader field = values[text.lengths()];
    if (field == null) {
      field = stored().field(text.lengths());
      values[text.lengths()] = field;
    }
    return field;
  }

  /** The candidates whose value in a column has not expired; the same object if none has. */
  public EntrySet unexpired(SearchSchema.Column column, EntrySet candidates) {
    EntrySet expired = visibility.expiredIn(stored(), column, candidates);
    return expired.isEmpty() ? candidates : candidates.andNot(expired);
  }

  /** The entries that have a word, visible or not. */
  public Postings postings(SearchSchema.Text text, String term) {
    return words.computeIfAbsent(
        new Word(text.words(), term),
        word -> stored().postings(word.field(), term.getBytes(UTF_8)));
  }

  /** How many of some entries have a word. */
  @SuppressWarnings("ReferenceEquality") // A set that has lost no entry is the same object.
  public int count(SearchSchema.Text text, String term, EntrySet entries) {
    return entries == view.live()
        ? view.liveCountOf(new Word(text.words(), term), () -> postings(text, term))
        : postings(text, term).countIn(entries);
  }

  /** A set that is costly to find, and so is kept for its owner until {@link #release}. */
  public EntrySet remembered(Object owner, Supplier<EntrySet> finder) {
    return remembered.computeIfAbsent(owner, unused -> finder.get());
  }

  /** Releases the pages that were read, so that a query holds those of one segment at a time. */
  public void release() {
    reader = null;
    visible = null;
    words.clear();
    remembered.clear();
    Arrays.fill(values, null);
  }
}

package dev.halite.serdes.events;

import com.google.common.base.Suppliers;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Completes the keys of one record's rows from the record's key. A short key can decode to a large
 * tree, so it is read once, and each of its columns is converted once.
 */
final class SharedKey {
  private final RowMapper mapper;
  private final Supplier<Optional<String>> literal;
  private final Supplier<Optional<Object>> tree;
  private final Map<Integer, Object> parts = new HashMap<>();

  SharedKey(RowMapper mapper, MappedKeys keys, Event event) {
    this.mapper = mapper;
    literal = Suppliers.memoize(() -> Optional.ofNullable(keys.doubtfulLiteralOf(event)));
    tree = Suppliers.memoize(() -> Optional.ofNullable(keys.read(event)));
  }

  /** Fills the draft's missing key columns, up to the first that the record's key lacks too. */
  void complete(RowMapper.Draft draft) {
    for (int position = draft.missingKeyColumn();
        position >= 0;
        position = draft.missingKeyColumn()) {
      Object part = parts.computeIfAbsent(position, missing -> read(missing, draft));
      if (part == null) {
        return;
      }
      draft.setKeyPart(position, part);
    }
  }

  private @Nullable Object read(int position, RowMapper.Draft draft) {
    Object part = literal.get().map(text -> mapper.keyPartIn(text, position, draft)).orElse(null);
    return part != null
        ? part
        : tree.get().map(key -> mapper.keyPartIn(key, position, draft)).orElse(null);
  }
}

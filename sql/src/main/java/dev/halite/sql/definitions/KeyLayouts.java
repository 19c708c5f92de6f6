package dev.halite.sql.definitions;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.Type;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.tree.KeyPart;
import dev.halite.sql.tree.KeyPart.FieldPart;
import dev.halite.sql.tree.KeyPart.HashPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the key of a table or of a sorted index: an optional hash, then columns. */
final class KeyLayouts {
  private static final Map<String, Integer> HASH_BITS =
      Map.of("hash8", 8, "hash32", 32, "hash64", 64);

  private KeyLayouts() {}

  static KeyLayout read(Table table, List<KeyPart> nodes) {
    List<HashPart> hashes = Lists.newArrayList(Iterables.filter(nodes, HashPart.class));
    List<KeyLayout.Part> parts =
        parts(table, Lists.newArrayList(Iterables.filter(nodes, FieldPart.class)));
    if (hashes.isEmpty()) {
      return new KeyLayout(null, parts);
    }
    HashPart node = hashes.get(0);
    KeyLayout.Hash hash = hash(table, node);
    List<Field> unlisted = new ArrayList<>(hash.fields());
    parts.forEach(part -> unlisted.remove(part.field()));
    KeyLayout corrected =
        new KeyLayout(
            hash,
            Stream.concat(
                    unlisted.stream().map(field -> new KeyLayout.Part(field, false)),
                    parts.stream())
                .toList());
    String form = DefinitionText.key(table, corrected);
    if (hashes.size() > 1) {
      throw DefinitionChecks.at(
          hashes.get(1), "A key takes one hash, which can cover several columns. Write %s.", form);
    } else if (!node.equals(nodes.get(0))) {
      throw DefinitionChecks.at(node, "The hash must come first in a key. Write %s.", form);
    } else if (node.descending()) {
      throw DefinitionChecks.at(node, "A hash has no order to reverse. Write %s.", form);
    } else if (!unlisted.isEmpty()) {
      throw DefinitionChecks.at(
          node,
          "A hash covers columns of its key, and %s is not one. Hash other columns, or write %s.",
          table.nameOf(unlisted.get(0)),
          form);
    }
    return corrected;
  }

  static void requirePrimaryKeyType(Table table, Field field) {
    if (!(field instanceof Field.Declared) || table.typeOf(field).equals(Type.JSON)) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "%s cannot be part of a primary key, which takes declared columns of any type but JSON.",
          table.nameOf(field));
    }
  }

  private static List<KeyLayout.Part> parts(Table table, List<FieldPart> nodes) {
    List<Field> fields = TableFields.distinct(table, nodes.stream().map(FieldPart::field).toList());
    List<KeyLayout.Part> parts = new ArrayList<>();
    for (FieldPart node : nodes) {
      if (!node.steps().keys().isEmpty()) {
        throw DefinitionChecks.at(
            node,
            "A key is made of columns, not of JSON paths. A search index on %s serves all its"
                + " paths: CREATE INDEX name USING SEARCH.",
            node.field().spelling());
      }
      if (node.options() != null) {
        throw DefinitionChecks.at(
            node.options(),
            "Only the columns of a search index take options. Remove them, or write CREATE INDEX"
                + " name USING SEARCH ON %s (%s).",
            Names.quoted(table.name()),
            node.text());
      }
      parts.add(new KeyLayout.Part(fields.get(parts.size()), node.descending()));
    }
    return List.copyOf(parts);
  }

  private static KeyLayout.Hash hash(Table table, HashPart node) {
    Integer bits = HASH_BITS.get(node.function().value().toLowerCase(Locale.ROOT));
    if (bits == null) {
      throw DefinitionChecks.at(
          node,
          "A key takes columns and one of hash8, hash32 and hash64, but not %s. Write hash32%s.",
          node.function().value(),
          node.fields().text());
    }
    return new KeyLayout.Hash(bits, TableFields.distinct(table, node.fields().names()));
  }
}

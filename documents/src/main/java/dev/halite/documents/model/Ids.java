package dev.halite.documents.model;

import java.util.UUID;

/** The rules for the ids of documents, and for the partition keys in them. */
public final class Ids {
  public static final String DESIGN = "_design/";

  private static final int LONGEST = 7168;
  private static final String RESERVED = "Only reserved document ids may start with underscore.";

  private Ids() {}

  public static boolean isDesign(String id) {
    return id.startsWith(DESIGN);
  }

  /** The text before the first colon; the whole id if it has none. */
  public static String partitionOf(String id) {
    int colon = id.indexOf(':');
    return colon < 0 ? id : id.substring(0, colon);
  }

  public static String random() {
    return UUID.randomUUID().toString().replace("-", "");
  }

  public static void check(String id, boolean partitioned) {
    if (id.isEmpty()) {
      throw illegal("Document id must not be empty");
    } else if (id.length() > LONGEST) {
      throw illegal("Document id is longer than " + LONGEST + " characters");
    } else if (id.startsWith("_local/")) {
      throw DocumentException.unsupported("local documents, which serve replication");
    } else if (id.startsWith("_")) {
      if (!isDesign(id) || id.equals(DESIGN)) {
        throw illegal(RESERVED);
      }
    } else if (partitioned) {
      int colon = id.indexOf(':');
      if (colon <= 0) {
        throw illegal("Doc id must be of form partition:id");
      } else if (colon == id.length() - 1) {
        throw illegal("Document id must not be empty");
      } else if (id.charAt(colon + 1) == '_') {
        throw illegal(RESERVED);
      }
    }
  }

  public static void checkPartition(String partition) {
    if (partition.isEmpty() || partition.startsWith("_") || partition.contains(":")) {
      throw DocumentException.invalid(
          "illegal_partition",
          "Partition must not be empty, start with an underscore or contain a colon");
    }
  }

  static DocumentException illegal(String reason) {
    return DocumentException.invalid("illegal_docid", reason);
  }
}

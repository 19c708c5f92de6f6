package dev.halite.documents.model;

import org.jspecify.annotations.Nullable;

/**
 * A client's write of one document.
 *
 * @param replaces the revision that the client has seen, if any
 * @param body as in {@link Document}
 */
public record Edit(String id, @Nullable String replaces, @Nullable String body) {
  /** The document after this edit. Throws a conflict if the edit names the wrong revision. */
  public Document applyTo(@Nullable Document current) {
    if (current == null) {
      return new Document(id, Revisions.after(replaces, body), body);
    }
    // The only valid edit of a deleted document creates it again, without naming a revision.
    if (current.isDeleted()
        ? replaces != null || body == null
        : !current.revision().equals(replaces)) {
      throw DocumentException.conflict();
    }
    return new Document(id, Revisions.after(current.revision(), body), body);
  }
}

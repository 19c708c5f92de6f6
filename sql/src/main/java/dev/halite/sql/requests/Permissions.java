package dev.halite.sql.requests;

import dev.halite.config.errors.ErrorCode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The caller's access rights. */
public interface Permissions {
  Permissions EVERYTHING = (role, database) -> true;

  /** Each role includes those before it. */
  enum Role {
    READ,
    WRITE,
    ADMIN
  }

  /** Whether the caller has the role in a database or, given null, in all of them. */
  boolean allows(Role role, @Nullable String database);

  /**
   * Whether the caller may read or write a user's topic, and its registry subjects, for a database.
   * An admin of all databases may.
   */
  default boolean reaches(String topic, String database) {
    return allows(Role.ADMIN, null);
  }

  /** Call this before any other use of the topic, so that no error reveals whether it exists. */
  default void requireTopic(String topic, String database) {
    if (!reaches(topic, database)) {
      throw ErrorCode.FORBIDDEN.error(
          "This token does not reach topic %s from database %s. Add the topic to topics= on its"
              + " admin line in the tokens file, or use a token that is admin in all databases.",
          topic, database);
    }
  }

  default void require(Role role, @Nullable String database) {
    if (!allows(role, database)) {
      throw ErrorCode.FORBIDDEN.error(
          "This needs the role %s in %s. Use a token that has it.",
          role.name().toLowerCase(Locale.ROOT),
          database == null ? "all databases" : "database " + database);
    }
  }
}

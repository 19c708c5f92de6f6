package dev.halite.serdes.registry;

/**
 * Names of subjects in schema contexts. {@code :.eu:orders-value} is the subject {@code
 * orders-value} of the context {@code .eu}, which numbers its schemas apart from all others.
 */
public final class SchemaContexts {
  private static final String DEFAULT = ":.:";

  private SchemaContexts() {}

  /** The subject without its context. */
  public static String unqualified(String subject) {
    return subject.substring(prefixOf(subject).length());
  }

  /** Qualifies a referenced subject with its referrer's context, unless it has its own. */
  public static String resolve(String subject, String referrer) {
    String context = prefixOf(referrer);
    return prefixOf(subject).isEmpty() && !context.equals(DEFAULT) ? context + subject : subject;
  }

  private static String prefixOf(String subject) {
    return subject.startsWith(":.") ? subject.substring(0, subject.indexOf(':', 1) + 1) : "";
  }
}

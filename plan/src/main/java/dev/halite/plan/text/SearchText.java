package dev.halite.plan.text;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.errors.ErrorCode;
import java.util.List;

/**
 * A search as it was typed, with its options.
 *
 * @param allWords whether words without a sign are required
 * @param asYouType whether the last word is a prefix
 * @param typos whether every word outside quotes may have typos
 * @param synonyms as {@link Synonyms} reads them
 */
public record SearchText(
    @JsonProperty("text") String text,
    @JsonProperty("allWords") boolean allWords,
    @JsonProperty("asYouType") boolean asYouType,
    @JsonProperty("typos") boolean typos,
    @JsonProperty("synonyms") String synonyms) {
  private static final int LONGEST = 65_536;

  /** Throws LIMIT_EXCEEDED for a search that is too long to read. */
  public SearchText {
    if (text.length() > LONGEST) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The search of a MATCH has %,d characters, and the limit is %,d. Search for fewer words.",
          text.length(), LONGEST);
    }
  }

  /** A search without options. */
  public static SearchText of(String text) {
    return new SearchText(text, false, false, false, "");
  }

  /** This search with those of an index's synonyms that can apply to it. */
  public SearchText withSynonyms(String all, List<TextAnalyzer> analyzers) {
    return new SearchText(
        text, allWords, asYouType, typos, Synonyms.relevantTo(text, all, analyzers));
  }
}

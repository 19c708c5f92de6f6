package dev.halite.plan.text;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.Suggestions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.bg.BulgarianAnalyzer;
import org.apache.lucene.analysis.bn.BengaliAnalyzer;
import org.apache.lucene.analysis.br.BrazilianAnalyzer;
import org.apache.lucene.analysis.ca.CatalanAnalyzer;
import org.apache.lucene.analysis.cjk.CJKAnalyzer;
import org.apache.lucene.analysis.ckb.SoraniAnalyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.cz.CzechAnalyzer;
import org.apache.lucene.analysis.da.DanishAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.el.GreekAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.et.EstonianAnalyzer;
import org.apache.lucene.analysis.eu.BasqueAnalyzer;
import org.apache.lucene.analysis.fa.PersianAnalyzer;
import org.apache.lucene.analysis.fi.FinnishAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.ga.IrishAnalyzer;
import org.apache.lucene.analysis.gl.GalicianAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.hu.HungarianAnalyzer;
import org.apache.lucene.analysis.hy.ArmenianAnalyzer;
import org.apache.lucene.analysis.id.IndonesianAnalyzer;
import org.apache.lucene.analysis.it.ItalianAnalyzer;
import org.apache.lucene.analysis.lt.LithuanianAnalyzer;
import org.apache.lucene.analysis.lv.LatvianAnalyzer;
import org.apache.lucene.analysis.ne.NepaliAnalyzer;
import org.apache.lucene.analysis.nl.DutchAnalyzer;
import org.apache.lucene.analysis.no.NorwegianAnalyzer;
import org.apache.lucene.analysis.pt.PortugueseAnalyzer;
import org.apache.lucene.analysis.ro.RomanianAnalyzer;
import org.apache.lucene.analysis.ru.RussianAnalyzer;
import org.apache.lucene.analysis.sr.SerbianAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.sv.SwedishAnalyzer;
import org.apache.lucene.analysis.ta.TamilAnalyzer;
import org.apache.lucene.analysis.te.TeluguAnalyzer;
import org.apache.lucene.analysis.th.ThaiAnalyzer;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;

/**
 * The analyzers by name. Stored indexes hold their terms, so an analyzer's output must never
 * change.
 */
public final class Analyzers {
  public static final String DEFAULT = "standard";

  private static final ImmutableSortedMap<String, Language> LANGUAGES =
      ImmutableSortedMap.copyOf(
          Maps.uniqueIndex(
              List.of(
                  Language.of(DEFAULT, StandardAnalyzer::new),
                  Language.verbatim("whitespace", WhitespaceAnalyzer::new),
                  Language.verbatim("keyword", KeywordAnalyzer::new),
                  Language.verbatim("comma", CommaAnalyzer::new),
                  Language.of("cjk", CJKAnalyzer::new)
                      .splitBy(() -> new CJKAnalyzer(CharArraySet.EMPTY_SET)),
                  Language.of("arabic", ArabicAnalyzer::new),
                  Language.of("armenian", ArmenianAnalyzer::new),
                  Language.of("basque", BasqueAnalyzer::new).withLetters("ñ"),
                  Language.of("bengali", BengaliAnalyzer::new),
                  Language.of("brazilian", BrazilianAnalyzer::new),
                  Language.of("bulgarian", BulgarianAnalyzer::new),
                  Language.of("catalan", CatalanAnalyzer::new),
                  Language.of("czech", CzechAnalyzer::new),
                  Language.of("danish", DanishAnalyzer::new).withLetters("æøå"),
                  Language.of("dutch", DutchAnalyzer::new),
                  Language.of("english", EnglishAnalyzer::new),
                  Language.of("estonian", EstonianAnalyzer::new).withLetters("õäöü"),
                  Language.of("finnish", FinnishAnalyzer::new).withLetters("åäö"),
                  Language.of("french", FrenchAnalyzer::new),
                  Language.of("galician", GalicianAnalyzer::new).withLetters("ñ"),
                  Language.of("german", GermanAnalyzer::new),
                  Language.of("greek", GreekAnalyzer::new),
                  Language.of("hindi", HindiAnalyzer::new),
                  Language.of("hungarian", HungarianAnalyzer::new),
                  Language.of("indonesian", IndonesianAnalyzer::new),
                  Language.of("irish", IrishAnalyzer::new).splitBy(WordSplitters::standard),
                  Language.of("italian", ItalianAnalyzer::new),
                  Language.of("latvian", LatvianAnalyzer::new),
                  Language.of("lithuanian", LithuanianAnalyzer::new),
                  Language.of("nepali", NepaliAnalyzer::new),
                  Language.of("norwegian", NorwegianAnalyzer::new).withLetters("æøå"),
                  Language.of("persian", PersianAnalyzer::new).splitBy(WordSplitters::persian),
                  Language.of("portuguese", PortugueseAnalyzer::new),
                  Language.of("romanian", RomanianAnalyzer::new),
                  Language.of("russian", RussianAnalyzer::new),
                  Language.of("serbian", SerbianAnalyzer::new),
                  Language.of("sorani", SoraniAnalyzer::new),
                  Language.of("spanish", SpanishAnalyzer::new).withLetters("ñ"),
                  Language.of("swedish", SwedishAnalyzer::new).withLetters("åäö"),
                  Language.of("tamil", TamilAnalyzer::new),
                  Language.of("telugu", TeluguAnalyzer::new).splitBy(WordSplitters::standard),
                  Language.of("thai", ThaiAnalyzer::new)
                      .splitBy(WordSplitters::thai)
                      .stemmedBy(WordSplitters::thaiWord),
                  Language.of("turkish", TurkishAnalyzer::new)
                      .splitBy(WordSplitters::standard)
                      .withLetters("çğıöşü")),
              Language::name));

  private static final Map<String, TextAnalyzer> FOLDING = analyzers(true);
  private static final Map<String, TextAnalyzer> UNFOLDED = analyzers(false);

  private Analyzers() {}

  /** The names, in lower case and in order. */
  public static Set<String> names() {
    return LANGUAGES.keySet();
  }

  /** The analyzer of that name, ignoring case. Throws INVALID_DEFINITION if there is none. */
  public static TextAnalyzer named(String name) {
    return named(name, true);
  }

  /** Without {@code folding}, the analyzer gives just the terms that {@link #lucene} gives. */
  public static TextAnalyzer named(String name, boolean folding) {
    return requireNonNull((folding ? FOLDING : UNFOLDED).get(language(name).name()));
  }

  /** Lucene's own analyzer of that name, which is shared and must not be closed. */
  public static Analyzer lucene(String name) {
    return language(name).lucene().get();
  }

  private static Language language(String name) {
    Language language = LANGUAGES.get(name.toLowerCase(Locale.ROOT));
    if (language == null) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "There is no analyzer %s.%s The analyzers are %s.",
          name, Suggestions.didYouMean(name, names()), String.join(", ", names()));
    }
    return language;
  }

  private static Map<String, TextAnalyzer> analyzers(boolean folding) {
    return Map.copyOf(
        Maps.transformValues(LANGUAGES, language -> new TextAnalyzer(language, folding)));
  }
}

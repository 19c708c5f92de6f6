package dev.halite.plan.text;

import static java.util.Map.entry;

import com.google.common.collect.ImmutableSortedMap;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.Suggestions;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.lucene.analysis.Analyzer;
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

  private static final ImmutableSortedMap<String, TextAnalyzer> BY_NAME =
      ImmutableSortedMap.<String, TextAnalyzer>naturalOrder()
          .put(named(DEFAULT, StandardAnalyzer::new))
          .put(named("whitespace", WhitespaceAnalyzer::new))
          .put(named("keyword", KeywordAnalyzer::new))
          .put(named("comma", CommaAnalyzer::new))
          .put(named("cjk", CJKAnalyzer::new))
          .put(named("arabic", ArabicAnalyzer::new))
          .put(named("armenian", ArmenianAnalyzer::new))
          .put(named("basque", BasqueAnalyzer::new))
          .put(named("bengali", BengaliAnalyzer::new))
          .put(named("brazilian", BrazilianAnalyzer::new))
          .put(named("bulgarian", BulgarianAnalyzer::new))
          .put(named("catalan", CatalanAnalyzer::new))
          .put(named("czech", CzechAnalyzer::new))
          .put(named("danish", DanishAnalyzer::new))
          .put(named("dutch", DutchAnalyzer::new))
          .put(named("english", EnglishAnalyzer::new))
          .put(named("estonian", EstonianAnalyzer::new))
          .put(named("finnish", FinnishAnalyzer::new))
          .put(named("french", FrenchAnalyzer::new))
          .put(named("galician", GalicianAnalyzer::new))
          .put(named("german", GermanAnalyzer::new))
          .put(named("greek", GreekAnalyzer::new))
          .put(named("hindi", HindiAnalyzer::new))
          .put(named("hungarian", HungarianAnalyzer::new))
          .put(named("indonesian", IndonesianAnalyzer::new))
          .put(named("irish", IrishAnalyzer::new))
          .put(named("italian", ItalianAnalyzer::new))
          .put(named("latvian", LatvianAnalyzer::new))
          .put(named("lithuanian", LithuanianAnalyzer::new))
          .put(named("nepali", NepaliAnalyzer::new))
          .put(named("norwegian", NorwegianAnalyzer::new))
          .put(named("persian", PersianAnalyzer::new))
          .put(named("portuguese", PortugueseAnalyzer::new))
          .put(named("romanian", RomanianAnalyzer::new))
          .put(named("russian", RussianAnalyzer::new))
          .put(named("serbian", SerbianAnalyzer::new))
          .put(named("sorani", SoraniAnalyzer::new))
          .put(named("spanish", SpanishAnalyzer::new))
          .put(named("swedish", SwedishAnalyzer::new))
          .put(named("tamil", TamilAnalyzer::new))
          .put(named("telugu", TeluguAnalyzer::new))
          .put(named("thai", ThaiAnalyzer::new))
          .put(named("turkish", TurkishAnalyzer::new))
          .buildOrThrow();

  private Analyzers() {}

  /** The names, in lower case and in order. */
  public static Set<String> names() {
    return BY_NAME.keySet();
  }

  /** The analyzer of that name, ignoring case. Throws INVALID_DEFINITION if there is none. */
  public static TextAnalyzer named(String name) {
    TextAnalyzer analyzer = BY_NAME.get(name.toLowerCase(Locale.ROOT));
    if (analyzer == null) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "There is no analyzer %s.%s The analyzers are %s.",
          name, Suggestions.didYouMean(name, names()), String.join(", ", names()));
    }
    return analyzer;
  }

  private static Map.Entry<String, TextAnalyzer> named(String name, Supplier<Analyzer> lucene) {
    return entry(name, new TextAnalyzer(name, lucene));
  }
}

package dev.halite.server;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static dev.halite.server.testing.ProductClasses.HALITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The boundaries that Maven's modules cannot hold. This module sees the classes of all others. */
class ArchitectureTest {

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.halite.(**)").should().beFreeOfCycles().check(HALITE);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            HALITE.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void theClassesThatTheArchitecturePageNamesExist() throws IOException {
    assertThat(
            Pattern.compile("`([A-Z][a-z]\\w*)(?<!Test)`")
                .matcher(Files.readString(Path.of("../docs/architecture.md")))
                .results()
                .map(name -> name.group(1)))
        .isNotEmpty()
        .isSubsetOf(HALITE.stream().map(JavaClass::getSimpleName).toList());
  }

  @Test
  void oneAdapterAloneKnowsTheInternalsOfKafkaStreams() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.halite.topology.streams")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.kafka.streams..internals..")
        .check(HALITE);
  }

  @Test
  void onlyTheParserKnowsAntlrAndTheGrammar() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.halite.sql.parsing", "dev.halite.sql.grammar")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.antlr..", "dev.halite.sql.grammar")
        .check(HALITE);
  }

  @Test
  void theSinkNeedsOnlyWhatItsPluginAndAWorkerHave() {
    String[] own = {
      "dev.halite.connectors.sink",
      "dev.halite.connectors.client",
      "dev.halite.connectors.tables",
      "dev.halite.connectors.tls",
      "dev.halite.config.."
    };
    noClasses()
        .that()
        .resideInAnyPackage("dev.halite.connectors.sink", "dev.halite.connectors.client")
        .should()
        .transitivelyDependOnClassesThat(
            resideOutsideOfPackages(own)
                .and(
                    resideOutsideOfPackages(
                        "java..",
                        "javax..",
                        "com.fasterxml.jackson..",
                        "org.apache.kafka..",
                        "com.google.errorprone.annotations",
                        "org.jspecify..",
                        "org.slf4j")))
        .check(HALITE);
  }

  @Test
  void theJavaClientNeedsNoOtherModule() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.halite.connectors.client", "dev.halite.connectors.tls")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.halite.config..")
        .check(HALITE);
  }

  @Test
  void definitionsAndQueriesDoNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.halite.config..", "dev.halite.plan..", "dev.halite.sql..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "java.nio.file..",
                    "java.nio.channels..",
                    "java.net.http..",
                    "org.apache.kafka..",
                    "org.rocksdb..")
                .or(
                    belongToAnyOf(
                        File.class,
                        FileInputStream.class,
                        FileOutputStream.class,
                        FileReader.class,
                        FileWriter.class,
                        RandomAccessFile.class,
                        Socket.class,
                        ServerSocket.class,
                        DatagramSocket.class,
                        InetAddress.class,
                        URL.class)))
        .check(HALITE);
  }
}

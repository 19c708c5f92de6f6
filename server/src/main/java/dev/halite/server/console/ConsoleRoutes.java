package dev.halite.server.console;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import dev.halite.server.http.Authentication;
import dev.halite.server.http.Replies;
import dev.halite.server.http.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.net.URL;
import java.util.Map;
import java.util.regex.Pattern;
import org.webjars.WebJarVersionLocator;

/**
 * The console's files and the description of the API. They are the same on every node and hold no
 * data, so they need no token.
 */
public final class ConsoleRoutes implements Routes {
  /** The content security policy: no inline code, no other origin, and no markup made from text. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  private static final Pattern OWN_FILE = Pattern.compile("[a-z]+\\.(js|css|svg)");

  private static final Map<String, LibraryFile> LIBRARY_FILES =
      Map.of(
          "codemirror.js", new LibraryFile("codemirror", "lib/codemirror.js"),
          "codemirror.css", new LibraryFile("codemirror", "lib/codemirror.css"),
          "sql.js", new LibraryFile("codemirror", "mode/sql/sql.js"),
          "show-hint.js", new LibraryFile("codemirror", "addon/hint/show-hint.js"),
          "show-hint.css", new LibraryFile("codemirror", "addon/hint/show-hint.css"),
          "d3.min.js", new LibraryFile("d3", "dist/d3.min.js"));

  private record LibraryFile(String webJar, String path) {}

  private final WebJarVersionLocator webJars = new WebJarVersionLocator();

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/", context -> send(context, "console/index.html"), Authentication.OPEN);
    routes.get(
        "/console/{file}",
        context -> send(context, resourceOf(context.pathParam("file"))),
        Authentication.OPEN);
    routes.get("/v1/openapi.json", context -> send(context, "openapi.json"), Authentication.OPEN);
  }

  private String resourceOf(String file) {
    LibraryFile library = LIBRARY_FILES.get(file);
    if (library != null) {
      return requireNonNull(webJars.fullPath(library.webJar(), library.path()));
    } else if (OWN_FILE.matcher(file).matches()) {
      return "console/" + file;
    }
    throw new NotFoundResponse();
  }

  /** Sends a file that browsers revalidate by its ETag each time, so an upgrade shows at once. */
  private static void send(Context context, String resource) throws IOException {
    URL found = ConsoleRoutes.class.getResource("/" + resource);
    if (found == null) {
      throw new NotFoundResponse();
    }
    byte[] content = Resources.toByteArray(found);
    String tag = "\"" + Hashing.murmur3_128().hashBytes(content) + "\"";
    context
        .header(Header.CONTENT_SECURITY_POLICY, POLICY)
        .header(Header.REFERRER_POLICY, "same-origin")
        .header(Header.CACHE_CONTROL, "no-cache")
        .header(Header.ETAG, tag);
    if (tag.equals(context.header(Header.IF_NONE_MATCH))) {
      context.status(HttpStatus.NOT_MODIFIED);
    } else {
      String extension = resource.substring(resource.lastIndexOf('.') + 1);
      Replies.send(
          context, ContentType.mimeTypeByExtension(extension) + "; charset=utf-8", content);
    }
  }
}

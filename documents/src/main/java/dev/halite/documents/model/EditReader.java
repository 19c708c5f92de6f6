package dev.halite.documents.model;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.base.Utf8;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Set;
import java.util.function.Consumer;

/** Reads edits from a request, token by token: numbers stay as written, and no tree is built. */
public record EditReader(long documentMaxBytes) {
  /** Members that a read can add to a document. They are ignored if a client sends them back. */
  private static final Set<String> ANNOTATIONS =
      Set.of("_revisions", "_revs_info", "_conflicts", "_deleted_conflicts", "_local_seq");

  /** One document. Without an id it gets a random one. */
  public Edit one(byte[] request) {
    try (JsonParser in = Json.parser(request)) {
      if (in.nextToken() == null) {
        throw Json.malformed();
      }
      Edit edit = read(in);
      requireEnd(in);
      return edit;
    } catch (IOException malformed) {
      throw Json.malformed();
    }
  }

  /** The documents of {@code _bulk_docs}. */
  public void many(byte[] request, Consumer<Edit> receiver) {
    try (JsonParser in = Json.parser(request)) {
      if (in.nextToken() != JsonToken.START_OBJECT) {
        throw DocumentException.badRequest("Request body must be a JSON object");
      }
      boolean found = false;
      for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
        JsonToken value = in.nextToken();
        if (name.equals("docs")) {
          found = true;
          readAll(in, receiver);
        } else if (name.equals("new_edits") && value != JsonToken.VALUE_TRUE) {
          throw DocumentException.unsupported("new_edits=false, which serves replication");
        } else if (name.equals("all_or_nothing") && value != JsonToken.VALUE_FALSE) {
          throw DocumentException.unsupported("all_or_nothing: each document is written alone");
        } else {
          in.skipChildren();
        }
      }
      requireEnd(in);
      if (!found) {
        throw DocumentException.badRequest("POST body must include `docs` parameter.");
      }
    } catch (IOException malformed) {
      throw Json.malformed();
    }
  }

  private void readAll(JsonParser in, Consumer<Edit> receiver) throws IOException {
    if (!in.isExpectedStartArrayToken()) {
      throw DocumentException.badRequest("`docs` parameter must be an array.");
    }
    while (in.nextToken() != JsonToken.END_ARRAY) {
      receiver.accept(read(in));
    }
  }

  private Edit read(JsonParser in) throws IOException {
    if (!in.isExpectedStartObjectToken()) {
      throw DocumentException.badRequest("Document must be a JSON object");
    }
    String id = null;
    String revision = null;
    boolean deleted = false;
    StringWriter text = new StringWriter(256);
    try (JsonGenerator out = Json.generator(text)) {
      out.writeStartObject();
      for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
        JsonToken value = in.nextToken();
        if (!name.startsWith("_")) {
          out.writeFieldName(name);
          copy(in, out);
        } else if (name.equals("_id")) {
          if (value != JsonToken.VALUE_STRING) {
            throw Ids.illegal("Document id must be a string");
          }
          id = in.getText();
        } else if (name.equals("_rev")) {
          revision = Revisions.checked(value == JsonToken.VALUE_STRING ? in.getText() : null);
        } else if (name.equals("_deleted") && value.isBoolean()) {
          deleted = in.getBooleanValue();
        } else {
          skipSpecial(name, in);
        }
      }
      out.writeEndObject();
    }
    String name = id == null ? Ids.random() : id;
    String body = text.toString();
    if (bytesOf(name) + bytesOf(body) > documentMaxBytes) {
      throw new DocumentException(413, "document_too_large", name);
    }
    return new Edit(name, revision, deleted ? null : body);
  }

  private static void skipSpecial(String name, JsonParser in) throws IOException {
    if (name.equals("_attachments")) {
      if (!in.isExpectedStartObjectToken() || in.nextToken() != JsonToken.END_OBJECT) {
        throw DocumentException.unsupported("attachments");
      }
    } else if (ANNOTATIONS.contains(name)) {
      in.skipChildren();
    } else {
      throw DocumentException.invalid("doc_validation", "Bad special document member: " + name);
    }
  }

  private static void copy(JsonParser in, JsonGenerator out) throws IOException {
    do {
      if (in.currentToken().isNumeric()) {
        out.writeNumber(in.getText());
      } else {
        out.copyCurrentEvent(in);
      }
    } while (out.getOutputContext().getNestingDepth() > 1 && in.nextToken() != null);
  }

  private static long bytesOf(String text) {
    try {
      return Utf8.encodedLength(text);
    } catch (IllegalArgumentException unpairedSurrogate) {
      throw Json.malformed();
    }
  }

  private static void requireEnd(JsonParser in) throws IOException {
    if (in.nextToken() != null) {
      throw Json.malformed();
    }
  }
}

package dev.halite.documents.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What passes between a node and its worker. Both run the same classes, and nothing is stored. */
final class WorkerProtocol {
  private WorkerProtocol() {}

  /** Calls of one function. */
  record Job(FunctionKind role, String source, List<String> inputs) {
    void write(DataOutputStream out) throws IOException {
      out.writeUTF(role.name());
      writeText(out, source);
      writeTexts(out, inputs);
      out.flush();
    }

    static Job read(DataInputStream in) throws IOException {
      FunctionKind role = FunctionKind.valueOf(in.readUTF());
      return new Job(role, readText(in), readTexts(in));
    }
  }

  /**
   * The end of one call.
   *
   * @param wastedMillis above 0 if it ran away at some cost
   * @param endsJob whether the job's other inputs are left, after a runaway or for lack of time
   * @param fatal whether the worker had to end itself to stop it
   */
  record Report(ScriptResult outcome, int wastedMillis, boolean endsJob, boolean fatal) {
    void write(DataOutputStream out) throws IOException {
      String failure = outcome.failure();
      out.writeBoolean(failure != null);
      writeTexts(out, failure == null ? outcome.values() : List.of(failure));
      out.writeInt(wastedMillis);
      out.writeBoolean(endsJob);
      out.writeBoolean(fatal);
    }

    static Report read(DataInputStream in) throws IOException {
      ScriptResult outcome =
          in.readBoolean()
              ? ScriptResult.failed(readTexts(in).get(0))
              : new ScriptResult(readTexts(in), null);
      return new Report(outcome, in.readInt(), in.readBoolean(), in.readBoolean());
    }
  }

  private static void writeTexts(DataOutputStream out, List<String> texts) throws IOException {
    out.writeInt(texts.size());
    for (String text : texts) {
      writeText(out, text);
    }
  }

  private static List<String> readTexts(DataInputStream in) throws IOException {
    int count = in.readInt();
    List<String> texts = new ArrayList<>(count);
    while (texts.size() < count) {
      texts.add(readText(in));
    }
    return texts;
  }

  private static void writeText(DataOutputStream out, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static String readText(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new String(bytes, UTF_8);
  }
}

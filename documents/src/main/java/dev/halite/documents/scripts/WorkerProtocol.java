package dev.halite.documents.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The messages between a node and its worker. Both run the same classes, and nothing is stored. */
final class WorkerProtocol {
  private WorkerProtocol() {}

  /** Calls of one function. */
  record Job(FunctionKind kind, String source, List<String> inputs) {
    void write(DataOutputStream out) throws IOException {
      out.writeUTF(kind.name());
      writeText(out, source);
      writeTexts(out, inputs);
      out.flush();
    }

    static Job read(DataInputStream in) throws IOException {
      FunctionKind kind = FunctionKind.valueOf(in.readUTF());
      return new Job(kind, readText(in), readTexts(in));
    }
  }

  /**
   * The worker's report on one call.
   *
   * @param wastedMillis the CPU time of a call that exceeded a limit, and otherwise 0
   * @param endsJob whether the job's remaining inputs are skipped, after an exceeded limit or for
   *     lack of time
   * @param fatal whether the worker had to exit to stop the call
   */
  record Report(ScriptResult result, int wastedMillis, boolean endsJob, boolean fatal) {
    void write(DataOutputStream out) throws IOException {
      String failure = result.failure();
      out.writeBoolean(failure != null);
      writeTexts(out, failure == null ? result.values() : List.of(failure));
      out.writeInt(wastedMillis);
      out.writeBoolean(endsJob);
      out.writeBoolean(fatal);
    }

    static Report read(DataInputStream in) throws IOException {
      ScriptResult result =
          in.readBoolean()
              ? ScriptResult.failed(readTexts(in).get(0))
              : new ScriptResult(readTexts(in), null);
      return new Report(result, in.readInt(), in.readBoolean(), in.readBoolean());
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

package dev.halite.cli.backup;

import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A table's batches of rows in a gzipped file, each after its length in four bytes. */
final class RowsFile implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final DataOutputStream out;

  RowsFile(Path file) throws IOException {
    out =
        new DataOutputStream(
            new GZIPOutputStream(
                Files.newOutputStream(file, StandardOpenOption.CREATE_NEW), BUFFER_BYTES) {
              {
                def.setLevel(Deflater.BEST_SPEED);
              }
            });
  }

  void append(byte[] batch) throws IOException {
    out.writeInt(batch.length);
    out.write(batch);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  static void forEachBatch(Path file, Consumer<byte[]> action) throws IOException {
    try (InputStream zipped = Files.newInputStream(file);
        InputStream in = new GZIPInputStream(zipped, BUFFER_BYTES)) {
      for (byte[] length = in.readNBytes(Integer.BYTES);
          length.length > 0;
          length = in.readNBytes(Integer.BYTES)) {
        action.accept(in.readNBytes(ByteBuffer.wrap(length).getInt()));
      }
    }
  }
}

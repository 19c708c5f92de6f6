package dev.halite.serdes.bytes;

import dev.halite.config.errors.ErrorCode;

/**
 * A stored format and its current version, which is the first byte of every value in that format.
 * Versions start at 1.
 */
public record Format(String name, int version) {
  public ByteWriter newWriter() {
    return new ByteWriter().writeByte(version);
  }

  /** Returns a reader just past the version. Throws if that is missing or newer than this one. */
  public ByteReader open(byte[] bytes) {
    int found = bytes.length == 0 ? 0 : bytes[0] & 0xFF;
    if (found == 0) {
      throw ErrorCode.INTERNAL.error(
          "A stored %s is damaged: it has no format version. Restore it from a backup.", name);
    } else if (found > version) {
      throw ErrorCode.INTERNAL.error(
          "A stored %s has format version %d, and this Halite reads up to version %d. Upgrade"
              + " Halite.",
          name, found, version);
    }
    return new ByteReader(bytes, 1);
  }
}

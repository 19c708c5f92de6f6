package dev.halite.stores.search;

import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import dev.halite.stores.moves.MoveLog;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The stored record of a checkpoint: its log offset, its blocks and its cut.
 *
 * <pre>
 * version, signed offset, next block id, count of blocks,
 *   for each: id, signed slot, entries, bytes;
 * count of replaced blocks, their ids;
 * up to the end, for each table partition that has moved entries:
 *   its number, epoch, 1 if that has ended
 * </pre>
 *
 * <p>Block 2 with 3 entries in 100 bytes of the catch-all, which replaced block 1 at offset 7, is
 * {@code 02 0e 03 01 02010364 01 01}.
 *
 * @param offset the last offset applied, or -1
 * @param blocks the live blocks; within a slot, the oldest first
 * @param replaced blocks whose pages are erased after the checkpoint, when no new read needs them
 */
record Manifest(
    long offset,
    long nextBlockId,
    List<BlockInfo> blocks,
    List<Long> replaced,
    List<MoveLog.Position> moves) {
  static final Manifest EMPTY = new Manifest(-1, 0, List.of(), List.of(), List.of());

  private static final Format FORMAT = new Format("search index checkpoint", 2);

  record BlockInfo(long id, long slot, int entries, long bytes) {}

  static Manifest decode(byte[] bytes) {
    ByteReader in = FORMAT.open(bytes);
    long offset = in.readSigned();
    long nextBlockId = in.readUnsigned();
    List<BlockInfo> blocks =
        Stream.generate(
                () ->
                    new BlockInfo(
                        in.readUnsigned(), in.readSigned(), in.readCount(), in.readUnsigned()))
            .limit(in.readCount())
            .toList();
    List<Long> replaced = Stream.generate(in::readUnsigned).limit(in.readCount()).toList();
    List<MoveLog.Position> moves = new ArrayList<>();
    while (in.remaining() > 0) {
      moves.add(new MoveLog.Position(in.readCount(), in.readUnsigned(), in.readByte() != 0));
    }
    return new Manifest(offset, nextBlockId, blocks, replaced, moves);
  }

  byte[] encode() {
    ByteWriter out = FORMAT.newWriter().writeSigned(offset).writeUnsigned(nextBlockId);
    out.writeUnsigned(blocks.size());
    for (BlockInfo block : blocks) {
      out.writeUnsigned(block.id()).writeSigned(block.slot());
      out.writeUnsigned(block.entries()).writeUnsigned(block.bytes());
    }
    out.writeUnsigned(replaced.size());
    replaced.forEach(out::writeUnsigned);
    for (MoveLog.Position last : moves) {
      out.writeUnsigned(last.source()).writeUnsigned(last.epoch()).writeByte(last.ended() ? 1 : 0);
    }
    return out.toArray();
  }
}

package dev.halite.testkit.processes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import org.junit.jupiter.api.Test;

class RelayTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @Test
  void aCutHoldsBytesBackBothWaysUntilItIsMendedAndADisconnectEndsBothSides() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK);
        Relay relay = new Relay(server.getLocalPort());
        Socket caller = new Socket(LOOPBACK, relay.url().getPort());
        Socket callee = server.accept()) {
      relay.cut();
      caller.getOutputStream().write(1);
      callee.getOutputStream().write(2);
      assertThatThrownBy(() -> read(callee, 100)).isInstanceOf(SocketTimeoutException.class);
      assertThatThrownBy(() -> read(caller, 100)).isInstanceOf(SocketTimeoutException.class);

      relay.mend();
      assertThat(read(callee, 60_000)).isEqualTo(1);
      assertThat(read(caller, 60_000)).isEqualTo(2);

      relay.disconnect();
      assertThat(read(callee, 60_000)).isEqualTo(-1);
      assertThat(read(caller, 60_000)).isEqualTo(-1);
    }
  }

  private static int read(Socket socket, int limitMillis) throws IOException {
    socket.setSoTimeout(limitMillis);
    return socket.getInputStream().read();
  }
}

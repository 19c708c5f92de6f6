package dev.halite.testkit.processes;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Command lines that take none of Halite's settings from this process's environment. */
public final class Commands {
  private Commands() {}

  public static ProcessBuilder program(String program, List<String> arguments) {
    ProcessBuilder command = new ProcessBuilder(program);
    command.command().addAll(arguments);
    command.environment().keySet().removeIf(name -> name.startsWith("HALITE_"));
    return command;
  }

  /** A program of the JDK that runs this one. */
  public static ProcessBuilder jdkTool(String name, List<String> arguments) {
    return program(Path.of(System.getProperty("java.home"), "bin", name).toString(), arguments);
  }

  /** A JVM on this one's class path. */
  public static ProcessBuilder java(
      List<String> options, String mainClass, List<String> arguments) {
    List<String> all = new ArrayList<>(options);
    all.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass));
    all.addAll(arguments);
    return jdkTool("java", all);
  }
}

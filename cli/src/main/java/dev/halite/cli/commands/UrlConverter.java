package dev.halite.cli.commands;

import java.net.URI;
import java.net.URISyntaxException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code --url}. For a malformed URL it shows the expected form. */
final class UrlConverter implements ITypeConverter<URI> {
  @Override
  public URI convert(String text) {
    try {
      return new URI(text);
    } catch (URISyntaxException malformed) {
      throw new TypeConversionException("write it as http://host:7070 or https://host:7070.");
    }
  }
}

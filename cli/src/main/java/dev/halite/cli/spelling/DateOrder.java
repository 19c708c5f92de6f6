package dev.halite.cli.spelling;

/** The order of day, month and year in a date such as {@code 01/02/03}. */
public enum DateOrder {
  DMY,
  MDY,
  YMD
}

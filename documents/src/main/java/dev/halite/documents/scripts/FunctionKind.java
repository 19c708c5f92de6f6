package dev.halite.documents.scripts;

/** The kinds of call, which differ in their arguments and in the values that are collected. */
public enum FunctionKind {
  /** The function is compiled and not called. */
  CHECK,
  /** Takes a document, and gives a key and a value for each {@code emit}. */
  MAP,
  /** Takes a document, and gives a name, a value and options for each {@code index}. */
  SEARCH,
  /** Takes the elements of an array as its arguments, and gives its result. */
  REDUCE
}

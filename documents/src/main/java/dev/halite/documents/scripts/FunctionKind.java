package dev.halite.documents.scripts;

/** What a function is called with, and what is kept of the call. */
public enum FunctionKind {
  /** It is only compiled. */
  CHECK,
  /** Takes a document, and gives a key and a value for each {@code emit}. */
  MAP,
  /** Takes a document, and gives a name, a value and options for each {@code index}. */
  SEARCH,
  /** Takes the elements of an array as its arguments, and gives its result. */
  REDUCE
}

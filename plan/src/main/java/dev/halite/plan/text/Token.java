package dev.halite.plan.text;

/**
 * A word in a text.
 *
 * @param position its place among the words, stop words included
 * @param start the index in the text of its first character
 */
record Token(WordForms word, int position, int start, int end) {}

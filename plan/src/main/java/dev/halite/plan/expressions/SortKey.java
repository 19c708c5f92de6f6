package dev.halite.plan.expressions;

/** One term of an order. NULL is the lowest value, so it comes last when descending. */
public record SortKey(Expression expression, boolean descending) {}

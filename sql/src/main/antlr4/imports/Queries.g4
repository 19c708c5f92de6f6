/**
 * Queries.
 *
 * Joins and set operations form flat lists, so only parentheses make the parser recurse. Most of
 * their words are not reserved: where one could also be a table's alias, it is read as the keyword.
 */
parser grammar Queries;

query
    : (WITH RECURSIVE? commonTable (',' commonTable)*)?
      queryPrimary setTerm* (ORDER BY sortItem (',' sortItem)*)? rowRange?
    ;

commonTable: name names? AS (NOT? MATERIALIZED)? '(' query ')';

setTerm: operator=(UNION | INTERSECT | EXCEPT) (ALL | DISTINCT)? queryPrimary;

queryPrimary: select | VALUES row (',' row)* | '(' query ')';

row: '(' value (',' value)* ')';

rowRange
    : LIMIT skipped=count ',' kept=count
    | limitClause offsetClause?
    | offsetClause limitClause?
    ;

limitClause: LIMIT (count | ALL) | FETCH (FIRST | NEXT) count? (ROW | ROWS) ONLY;

offsetClause: OFFSET count (ROW | ROWS)?;

count: INTEGER | PARAMETER;

select
    : SELECT (ALL | DISTINCT (ON '(' distinctOn+=expression (',' distinctOn+=expression)* ')')?)?
      selectItem (',' selectItem)*
      (FROM joinedTable (',' joinedTable)*)?
      (WHERE where=expression)?
      (GROUP BY groupBy+=expression (',' groupBy+=expression)*)?
      (HAVING having=expression)?
      (WINDOW namedWindow (',' namedWindow)*)?
    ;

selectItem
    : (name '.')? '*'                # allColumns
    | expression (AS? alias=name)?   # oneColumn
    ;

joinedTable: relation join*;

join
    : CROSS JOIN relation
    | NATURAL joinType? JOIN relation
    | joinType? JOIN relation (ON expression | USING names)
    ;

joinType: INNER | (LEFT | RIGHT | FULL) OUTER?;

relation
    : (CELLS '(' tableName ')' | tableName) tableAlias?? relationHint*    # storedTable
    | LATERAL? '(' query ')' tableAlias??                                 # derivedTable
    | LATERAL? IDENTIFIER '(' (expression (',' expression)*)? ')'
      (WITH ORDINALITY)? tableAlias??                                     # functionTable
    | '(' joinedTable ')' tableAlias??                                    # nestedJoin
    ;

tableAlias: AS? name names?;

names: '(' name (',' name)* ')';

relationHint
    : FORCE INDEX '(' (PRIMARY | name) ')'   # forceIndex
    | AS OF sum                              # asOf
    ;

sortItem: expression (ASC | DESC)? (NULLS (FIRST | LAST))?;

namedWindow: name AS window;

window
    : '(' name?? (PARTITION BY expression (',' expression)*)? (ORDER BY sortItem (',' sortItem)*)?
      frame? ')'
    ;

frame: (ROWS | RANGE) (frameBound | BETWEEN frameBound AND frameBound);

frameBound: CURRENT ROW | (UNBOUNDED | sum) (PRECEDING | FOLLOWING);

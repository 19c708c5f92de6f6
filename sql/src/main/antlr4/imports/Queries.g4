/**
 * SELECT, expressions and names.
 *
 * Operators of one precedence form a flat list, so only parentheses, calls and CASE make the parser
 * recurse. Joins, subqueries and set operations have no rules: the parser recognises them when it
 * explains an error.
 */
parser grammar Queries;

select
    : SELECT (ALL | DISTINCT)? selectItem (',' selectItem)*
      (FROM relation)?
      (WHERE where=expression)?
      (GROUP BY groupBy+=expression (',' groupBy+=expression)*)?
      (HAVING having=expression)?
      (ORDER BY sortItem (',' sortItem)*)?
      (LIMIT offset=count ',' limit=count | (LIMIT limit=count)? (OFFSET offset=count)?)
    ;

selectItem
    : (name '.')? '*'                # allColumns
    | expression (AS? alias=name)?   # oneColumn
    ;

relation
    : (CELLS '(' tableName ')' | tableName) (AS? alias=name)? relationHint*
    ;

relationHint
    : FORCE INDEX '(' (PRIMARY | name) ')'   # forceIndex
    | AS OF sum                              # asOf
    ;

sortItem: expression (ASC | DESC)? (NULLS (FIRST | LAST))?;

count: INTEGER | PARAMETER;

expression: conjunction (OR conjunction)*;

conjunction: negation (AND negation)*;

negation: NOT* sum test*;

test
    : operator=('=' | NOT_EQUAL | '<' | '<=' | '>' | '>=') sum       # comparison
    | NOT? BETWEEN low=sum AND high=sum                              # between
    | NOT? IN '(' (value (',' value)*)? ')'                          # in
    | NOT? operator=(LIKE | ILIKE) pattern=sum (ESCAPE escape=sum)?  # like
    | IS NOT? truth=(NULL | TRUE | FALSE)                            # is
    | IS NOT? DISTINCT FROM sum                                      # isDistinct
    ;

sum: product (operators+=('+' | '-' | '||') product)*;

product: signed (operators+=('*' | '/' | '%') signed)*;

signed: signs+=('+' | '-')* primary (arrows+=('->' | '->>') literal)*;

primary
    : literal                                                             # constant
    | INTERVAL (STRING unit=IDENTIFIER? | '-'? count unit=IDENTIFIER)     # interval
    | typeName=(IDENTIFIER | TIME | TIMESTAMP) STRING                     # typedConstant
    | CASE operand=expression? whenClause+ (ELSE otherwise=expression)? END  # searchedCase
    | (CAST | TRY_CAST) '(' expression AS type ')'                        # cast
    | EXTRACT '(' name FROM expression ')'                                # extract
    | MATCH '(' columnReference ')' AGAINST '(' expression ')'            # textMatch
    | function=(IDENTIFIER | IF | REPLACE | TIME | TIMESTAMP)
      '(' ('*' | (ALL | DISTINCT)? expression (',' expression)*)? ')'     # call
    | columnReference                                                     # column
    | '(' expression ')'                                                  # parenthesized
    ;

whenClause: WHEN condition=expression THEN result=expression;

/** An item of a list that can be very long: a plain constant takes two nodes instead of eight. */
value: '-'? literal | expression;

literal: NULL | TRUE | FALSE | INTEGER | DECIMAL | SCIENTIFIC | STRING | BINARY | PARAMETER;

type: name PRECISION? ('(' INTEGER (',' INTEGER)? ')')?;

columnReference: (name '.')* field;

/** A column, a family, or a qualifier of a family. */
field: name (':' qualifier)?;

qualifier: name | reserved | INTEGER;

tableName: (database=name '.')? table=name;

name: IDENTIFIER | QUOTED_IDENTIFIER | nonReserved;

reserved
    : ALL | AND | AS | BETWEEN | CASE | DISTINCT | ELSE | FALSE | FROM | GROUP | HAVING | IN | IS
    | JOIN | LIKE | LIMIT | NOT | NULL | OF | OR | ORDER | PRIMARY | SELECT | THEN | TRUE
    | UNION | WHEN | WHERE
    ;

nonReserved
    : ACTIVE | ADD | ADVISE | AGAINST | ALTER | ALTERATIONS | ANALYZE | ASC | ASYNC | BY | BYTES
    | CANCEL | CAST | CELLS | CHANGE | CHECK | COLUMN | COLUMNS | CONFLICT | CREATE | DATABASE
    | DATABASES | DELETE | DESC | DESCRIBE | DISABLED | DISCARD | DO | DROP | END | ESCAPE
    | EXISTS | EXPLAIN | EXTRACT | FAMILY | FIRST | FOR | FORCE | HASH | IF | ILIKE | INACTIVE
    | INCLUDE | INDEX | INDEXES | INFERRED | INSERT | INTERVAL | INTO | KEY | LAST | MATCH
    | NOTHING | NULLS | OFFSET | ON | PARTITION | PARTITIONS | PAUSE | PAUSED | PRECISION
    | RANGE | REBUILD | RECORDS | REJECTS | RENAME | REPLACE | REPLAY | RESUME | ROWS | SEARCH
    | SET | SHOW | SKIP_RECORD | SOURCE | SOURCES | TABLE | TABLES | TIME | TIMESTAMP | TO
    | TOPIC | TOPICS | TRY_CAST | TYPE | UNIQUE | UPDATE | UPSERT | USING | VALUES | WITH
    ;

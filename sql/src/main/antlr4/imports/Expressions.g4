/**
 * Expressions and names.
 *
 * Operators of one precedence form a flat list, so only parentheses, calls and CASE make the parser
 * recurse.
 */
parser grammar Expressions;

expression: conjunction (OR conjunction)*;

conjunction: negation (AND negation)*;

negation: NOT* sum test*;

test
    : comparator (ANY | SOME | ALL) '(' query ')'                    # quantified
    | comparator (ANY | SOME | ALL) '(' expression ')'               # quantifiedArray
    | comparator sum                                                 # comparison
    | NOT? BETWEEN low=sum AND high=sum                              # between
    | NOT? IN '(' query ')'                                          # inQuery
    | NOT? IN '(' (value (',' value)*)? ')'                          # in
    | NOT? operator=(LIKE | ILIKE) pattern=sum (ESCAPE escape=sum)?  # like
    | REGEX_MATCH sum                                                # regexMatch
    | IS NOT? truth=(NULL | TRUE | FALSE)                            # is
    | IS NOT? DISTINCT FROM sum                                      # isDistinct
    ;

comparator: '=' | NOT_EQUAL | '<' | '<=' | '>' | '>=';

sum: product (operators+=('+' | '-' | '||' | '&') product)*;

/** The tree's builder gives ^ its higher precedence. */
product: signed (operators+=('*' | '/' | '%' | '^') signed)*;

signed: signs+=('+' | '-')* primary suffix*;

suffix
    : arrow=('->' | '->>') literal        # jsonStep
    | '::' type                           # suffixCast
    | '[' expression ']'                  # subscript
    | AT TIME ZONE primary ('::' type)?   # atTimeZone
    ;

primary
    : literal                                                             # constant
    | INTERVAL (STRING unit=IDENTIFIER? | '-'? count unit=IDENTIFIER)     # interval
    | (IDENTIFIER PRECISION? | (TIME | TIMESTAMP) timeZone?) STRING       # typedConstant
    | CASE operand=expression? whenClause+ (ELSE otherwise=expression)? END  # searchedCase
    | (CAST | TRY_CAST) '(' expression AS type ')'                        # cast
    | EXTRACT '(' (name | STRING) FROM expression ')'                     # extract
    | POSITION '(' part=sum IN whole=sum ')'                              # position
    | MATCH '(' searchedText (',' searchedText)* ')' AGAINST '(' search ')'  # textMatch
    | HIGHLIGHT '(' text=expression ',' search (',' length=expression)? ')'  # highlight
    | function=(IDENTIFIER | IF | LEFT | REPLACE | RIGHT | TIME | TIMESTAMP)
      '(' ('*' | arguments)? ')'
      (WITHIN GROUP '(' ORDER BY sortItem ')')? (FILTER '(' WHERE filter=expression ')')?
      (OVER (window | name))?                                             # call
    | EXISTS? '(' query ')'                                               # subquery
    | ARRAY ('[' (value (',' value)*)? ']' | '(' query ')')               # array
    | columnReference                                                     # column
    | '(' expression (',' expression)* ')' ('.' name)?                    # parenthesized
    ;

/** All functions share the words of SUBSTRING and TRIM, so that the parser need not look ahead. */
arguments
    : side=(BOTH | LEADING | TRAILING) values+=expression? FROM from=expression
    | (ALL | DISTINCT)? values+=expression
      ( (',' values+=expression)* (ORDER BY sortItem (',' sortItem)*)?
      | FROM from=expression (FOR length=expression)?
      | FOR length=expression
      )
    | (side=(BOTH | LEADING | TRAILING) | FROM) from=expression
    ;

searchedText: columnReference jsonSteps;

jsonSteps: (arrows+=('->' | '->>') literal)*;

search: expression (WITH optionList)?;

whenClause: WHEN condition=expression THEN result=expression;

/** An item of a list that can be very long: a plain constant takes two nodes instead of eight. */
value: '-'? literal | expression;

literal: NULL | TRUE | FALSE | INTEGER | DECIMAL | SCIENTIFIC | STRING | BINARY | PARAMETER;

type: name (PRECISION | VARYING)? ('(' INTEGER (',' INTEGER)? ')')? timeZone? ('[' ']')?;

timeZone: (WITH | WITHOUT) TIME ZONE;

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
    : ACTIVE | ADD | ADVISE | AGAINST | ALTER | ALTERATIONS | ANALYZE | ANY | ARRAY | ASC | ASYNC
    | AT | BOTH | BY | BYTES | CANCEL | CAST | CELLS | CHANGE | CHECK | COLUMN | COLUMNS | CONFLICT
    | CREATE | CROSS | CURRENT | DATABASE | DATABASES | DELETE | DESC | DESCRIBE | DISABLED
    | DISCARD | DO | DROP | END | ESCAPE | EXCEPT | EXISTS | EXPLAIN | EXTRACT | FAMILY | FETCH
    | FILTER | FIRST | FOLLOWING | FOR | FORCE | FULL | HASH | IF | ILIKE | INACTIVE | INCLUDE
    | HIGHLIGHT
    | INDEX | INDEXES | INFERRED | INNER | INSERT | INTERSECT | INTERVAL | INTO | KEY | LAST
    | LATERAL | LEADING | LEFT | MATCH | MATERIALIZED | NATURAL | NEXT | NOTHING | NULLS
    | OFFSET | ON | ONLY | ORDINALITY | OUTER | OVER | PARTITION | PARTITIONS | PAUSE | PAUSED
    | POSITION | PRECEDING | PRECISION | RANGE | REBUILD | RECORDS | RECURSIVE | REJECTS
    | RENAME | REPLACE | REPLAY | RESUME | RIGHT | ROW | ROWS | SEARCH | SET | SHOW
    | SKIP_RECORD | SOME | SOURCE | SOURCES | TABLE | TABLES | TIME | TIMESTAMP | TO | TOPIC
    | TOPICS | TRAILING | TRY_CAST | TYPE | UNBOUNDED | UNIQUE | UPDATE | UPSERT | USING
    | VALUES | VARYING | VIEW | VIEWS | WINDOW | WITH | WITHIN | WITHOUT | ZONE
    ;

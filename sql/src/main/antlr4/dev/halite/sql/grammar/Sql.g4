/** Halite's SQL: the statements, around Queries and Expressions. */
grammar Sql;

options { caseInsensitive = true; }

import Queries, Expressions, Words;

singleStatement: (read | write | definition | inspection) ';'* EOF;

singleExpression: expression EOF;

read: (EXPLAIN ANALYZE?)? query;

write
    : (UPSERT | INSERT) INTO tableName (AS alias=name)? fields? query
      ( (ifNotExists | onConflict) usingTimestamp?
      | usingTimestamp (ifNotExists | onConflict)?)?                             # upsert
    | UPDATE tableName (AS? alias=name)?? usingTimestamp? SET assignment (',' assignment)*
      (WHERE expression)?                                                        # update
    | DELETE (field (',' field)*)? FROM tableName (AS? alias=name)?? usingTimestamp?
      (WHERE expression)?                                                        # delete
    ;

onConflict
    : ON CONFLICT fields? DO (NOTHING | UPDATE SET assignment (',' assignment)* (WHERE expression)?)
    ;

assignment: field '=' expression;

usingTimestamp: USING TIMESTAMP value;

definition
    : CREATE DATABASE ifNotExists? name (WITH optionList)?                       # createDatabase
    | ALTER DATABASE name SET optionList                                         # alterDatabase
    | DROP DATABASE ifExists? name                                               # dropDatabase
    | CREATE TABLE ifNotExists? tableName
      ('(' (tableElement (',' tableElement)* (',' STAR)? | STAR) ')' | names)?
      (partitionCount (WITH optionList)? | WITH optionList partitionCount?)?
      (AS query)?                                                                # createTable
    | CREATE (OR REPLACE)? VIEW ifNotExists? tableName names? AS query           # createView
    | DROP VIEW ifExists? tableName                                              # dropView
    | ALTER TABLE tableName alteration ASYNC?                                    # alterTable
    | ALTER TABLE tableName RESUME                                               # resumeTable
    | ALTER TABLE tableName CANCEL                                               # cancelAlteration
    | DROP TABLE ifExists? tableName                                             # dropTable
    | CREATE (OR REPLACE)? UNIQUE? INDEX ifNotExists? name (USING SEARCH)? ON tableName
      '(' ('*' | keyPart (',' keyPart)*) ')' indexClause*                        # createIndex
    | ALTER INDEX name ON tableName state=(ACTIVE | INACTIVE | DISABLED | REBUILD)
      ASYNC?                                                                     # alterIndex
    | ALTER INDEX name ON tableName (SET | WITH) optionList                      # setIndexOptions
    | ALTER INDEX name ON tableName CANCEL                                       # cancelIndex
    | DROP INDEX ifExists? name ON tableName                                     # dropIndex
    | CREATE SOURCE ifNotExists? name ON tableName WITH optionList (AS query)?   # createSource
    | ALTER SOURCE name ON tableName
      ( PAUSE | RESUME (SKIP_RECORD | FROM resumePoint)? | SET optionList
      | (REPLAY | DISCARD) REJECTS | AS query)                                   # alterSource
    | DROP SOURCE ifExists? name ON tableName                                    # dropSource
    ;

/** Also matches a bare number, so that it gets its own explanation. */
resumePoint: OFFSET offset=INTEGER (PARTITION partition=INTEGER)? | TIMESTAMP? time=(STRING | INTEGER);

tableElement
    : PRIMARY KEY '(' keyPart (',' keyPart)* ')'
    | familyDefinition
    | columnDefinition
    ;

/** Also matches a column named family, as in "family VARCHAR"; the type's name tells them apart. */
familyDefinition: FAMILY name optionList?;

columnDefinition: name type columnConstraint*;

columnConstraint: NOT? NULL | PRIMARY KEY (ASC | DESC)? | INFERRED;

/** Wider than any one kind of key allows, so that a misplaced part gets its own explanation. */
keyPart: (hash=name fields | field jsonSteps optionList?) (ASC | DESC)?;

alteration
    : ADD familyDefinition                            # addFamily
    | ADD COLUMN? ifNotExists? columnDefinition       # addColumn
    | DROP FAMILY ifExists? name                      # dropFamily
    | DROP COLUMN? ifExists? name                     # dropColumn
    | RENAME COLUMN? from=name TO to=name             # renameColumn
    | RENAME TO to=name                               # renameTable
    | ALTER FAMILY name SET optionList                # alterFamily
    | ALTER COLUMN? name TYPE type (USING expression)? # retypeColumn
    | SET partitionCount                              # setPartitions
    | SET PRIMARY KEY '(' keyPart (',' keyPart)* ')'  # setPrimaryKey
    | SET optionList                                  # setOptions
    ;

indexClause
    : INCLUDE fields                                             # includeClause
    | PARTITION BY HASH '(' saltedKey (',' saltedKey)* ')'       # hashClause
    | PARTITION BY RANGE TIME '(' field ')'                      # timeClause
    | partitionCount                                             # countClause
    | ASYNC                                                      # asyncClause
    | WITH optionList                                            # withClause
    ;

saltedKey: field optionList?;

partitionCount: PARTITIONS INTEGER;

optionList: '(' option (',' option)* ')';

option: (name | STRING) '=' optionValue;

optionValue: STRING | '-'? (INTEGER | DECIMAL) | TRUE | FALSE | field | type;

inspection
    : (DESCRIBE | DESC) TABLE? tableName                             # describe
    | (DESCRIBE | DESC) TOPIC topic=STRING (WITH optionList)?        # describeTopic
    | SHOW TOPICS                                                    # showTopics
    | SHOW DATABASES                                                 # showDatabases
    | SHOW TABLES ((FROM | IN) name)?                                # showTables
    | SHOW VIEWS ((FROM | IN) name)?                                 # showViews
    | SHOW CREATE VIEW tableName                                     # showCreateView
    | SHOW CREATE DATABASE name                                      # showCreateDatabase
    | SHOW CREATE TABLE tableName                                    # showCreateTable
    | SHOW (INDEX | INDEXES) (FROM | ON) tableName                   # showIndexes
    | SHOW PARTITIONS FROM tableName (INDEX name)?                   # showPartitions
    | SHOW COLUMNS FROM tableName (FAMILY name)?                     # showColumns
    | SHOW SOURCES ((FROM | ON) tableName)?                          # showSources
    | SHOW CHANGE TOPICS ((FROM | ON) tableName)?                    # showChangeTopics
    | SHOW ALTERATIONS ((FROM | ON) tableName)?                      # showAlterations
    | SHOW REJECTS FROM tableName (LIMIT INTEGER)?                   # showRejects
    | SHOW PAUSED RECORDS FROM tableName                             # showPausedRecords
    | CHECK TABLE tableName                                          # checkTable
    | ADVISE PARTITION KEY fields ON tableName                       # advisePartitionKey
    | ADVISE PARTITIONS FOR rows=INTEGER ROWS (OF bytes=INTEGER BYTES)?
      (ON tableName)?                                                # advisePartitions
    ;

fields: '(' field (',' field)* ')';

ifExists: IF EXISTS;

ifNotExists: IF NOT EXISTS;

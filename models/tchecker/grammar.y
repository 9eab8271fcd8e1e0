/* TChecker's format: declarations, and the expressions and statements inside their attributes. */

%require "3.8"
%define api.prefix {tchecker_yy}
%define api.pure full
%define api.token.prefix {TOKEN_}
%define api.value.type {Phrase *}
%define api.location.type {Position}
%define parse.error detailed
%locations
%param {Parse *parser}

%code requires {
#include "models/tchecker/parse.h"
}

%code provides {
int tchecker_yylex(Phrase **value, Position *position, Parse *parser);
}

%code {
#define tchecker_yyerror parse_fail
}

%token START_FILE START_EXPRESSION START_STATEMENTS
%token YYEOF 0 "end of text"
%token NAME "name" NUMBER "number" LABEL "quoted label" ATTRIBUTE "'key: value'"
%token NEWLINE "end of line"
%token SYSTEM "'system'" PROCESS "'process'" EVENT "'event'" CLOCK "'clock'" INT "'int'"
%token LOCATION "'location'" EDGE "'edge'" SYNC "'sync'"
%token IF "'if'" THEN "'then'" ELSE "'else'" END "'end'" WHILE "'while'" DO "'do'"
%token LOCAL "'local'" NOP "'nop'" DEADLOCK "'deadlock'"
%token IMPLY "'imply'" OR "'||'" AND "'&&'"
%token EQUAL "'=='" NOT_EQUAL "'!='" LESS "'<'" LESS_EQUAL "'<='" GREATER "'>'" GREATER_EQUAL "'>='"

%right IMPLY
%left OR
%left AND
%precedence '!'
%left '+' '-'
%left '*' '/' '%'
%precedence NEGATIVE

%%

text
    : START_FILE newlines declarations newlines { parser->tree = $3; }
    | START_EXPRESSION expression               { parser->tree = $2; }
    | START_STATEMENTS block                    { parser->tree = $2; }
    ;

newlines
    : %empty { $$ = NULL; }
    | newlines NEWLINE
    ;

declarations
    : system                                    { $$ = phrases_append(parser, NULL, $1); }
    | declarations newlines NEWLINE declaration { $$ = phrases_append(parser, $1, $4); }
    ;

system
    : SYSTEM ':' NAME attributes { $$ = PHRASE(TCHECKER_SYSTEM, @$, $4, $3); }
    ;

declaration
    : PROCESS ':' NAME attributes           { $$ = PHRASE(TCHECKER_PROCESS, @$, $4, $3); }
    | EVENT ':' NAME attributes             { $$ = PHRASE(TCHECKER_EVENT, @$, $4, $3); }
    | CLOCK ':' NUMBER ':' NAME attributes  { $$ = PHRASE(TCHECKER_CLOCK, @$, $6, $5, $3); }
    | INT ':' NUMBER ':' NUMBER ':' NUMBER ':' NUMBER ':' NAME attributes
        { $$ = PHRASE(TCHECKER_INT, @$, $12, $11, $3, $5, $7, $9); }
    | LOCATION ':' NAME ':' NAME attributes { $$ = PHRASE(TCHECKER_LOCATION, @$, $6, $3, $5); }
    | EDGE ':' NAME ':' NAME ':' NAME ':' NAME attributes
                                            { $$ = PHRASE(TCHECKER_EDGE, @$, $10, $3, $5, $7, $9); }
    | SYNC ':' participants attributes      { $$ = PHRASE(TCHECKER_SYNC, @$, $4, $3); }
    ;

participants
    : participant                  { $$ = phrases_append(parser, NULL, $1); }
    | participants ':' participant { $$ = phrases_append(parser, $1, $3); }
    ;

participant
    : NAME '@' NAME     { $$ = PHRASE(TCHECKER_STRONG, @$, $1, $3); }
    | NAME '@' NAME '?' { $$ = PHRASE(TCHECKER_WEAK, @$, $1, $3); }
    ;

attributes
    : %empty        { $$ = NULL; }
    | '{' '}'       { $$ = NULL; }
    | '{' pairs '}' { $$ = $2; }
    ;

pairs
    : ATTRIBUTE           { $$ = phrases_append(parser, NULL, $1); }
    | pairs ':' ATTRIBUTE { $$ = phrases_append(parser, $1, $3); }
    ;

block
    : statements
    | statements ';'
    ;

statements
    : statement                { $$ = phrases_append(parser, NULL, $1); }
    | statements ';' statement { $$ = phrases_append(parser, $1, $3); }
    ;

statement
    : NOP                                     { $$ = PHRASE(PHRASE_NOTHING, @$, NULL); }
    | place '=' term                          { $$ = PHRASE(PHRASE_ASSIGN, @$, $1, $3); }
    | IF expression THEN block END            { $$ = PHRASE(PHRASE_IF, @$, $2, $4, NULL); }
    | IF expression THEN block ELSE block END { $$ = PHRASE(PHRASE_IF, @$, $2, $4, $6); }
    | WHILE expression DO block END           { $$ = PHRASE(PHRASE_WHILE, @$, $2, $4); }
    | LOCAL NAME                              { $$ = PHRASE(PHRASE_LOCAL, @$, $2, NULL); }
    | LOCAL NAME '=' term                     { $$ = PHRASE(PHRASE_LOCAL, @$, $2, $4); }
    | LOCAL NAME '[' term ']'                 { $$ = PHRASE(PHRASE_LOCAL_ARRAY, @$, $2, $4); }
    ;

expression
    : term
    | comparison
    | ascent LESS term            { $$ = PHRASE(PHRASE_CHAIN, @$, $1, $3); $$->op = OP_LESS; }
    | ascent LESS_EQUAL term      { $$ = PHRASE(PHRASE_CHAIN, @$, $1, $3); $$->op = OP_LESS_EQUAL; }
    | '!' expression              { $$ = PHRASE(PHRASE_NOT, @$, $2); }
    | expression AND expression   { $$ = PHRASE(PHRASE_AND, @$, $1, $3); }
    | expression OR expression    { $$ = PHRASE(PHRASE_OR, @$, $1, $3); }
    | expression IMPLY expression { $$ = phrase_implication(parser, $1, $3); }
    ;

comparison
    : ascent
    | term EQUAL term         { $$ = phrase_binary(parser, OP_EQUAL, $1, $3); }
    | term NOT_EQUAL term     { $$ = phrase_binary(parser, OP_NOT_EQUAL, $1, $3); }
    | term GREATER term       { $$ = phrase_binary(parser, OP_GREATER, $1, $3); }
    | term GREATER_EQUAL term { $$ = phrase_binary(parser, OP_GREATER_EQUAL, $1, $3); }
    ;

/* Only these can be chained, as in `1 < x <= 3`. */
ascent
    : term LESS term       { $$ = phrase_binary(parser, OP_LESS, $1, $3); }
    | term LESS_EQUAL term { $$ = phrase_binary(parser, OP_LESS_EQUAL, $1, $3); }
    ;

term
    : NUMBER
    | LABEL
    | place
    | DEADLOCK                { $$ = PHRASE(PHRASE_DEADLOCK, @$, NULL); }
    | '(' expression ')'      { $$ = $2; $$->position = @$; }
    | '(' IF expression THEN term ELSE term ')'
                              { $$ = PHRASE(PHRASE_CHOICE, @$, $3, $5, $7); }
    | '-' term %prec NEGATIVE { $$ = phrase_negative(parser, $2, @1); }
    | term '+' term           { $$ = phrase_binary(parser, OP_ADD, $1, $3); }
    | term '-' term           { $$ = phrase_binary(parser, OP_SUBTRACT, $1, $3); }
    | term '*' term           { $$ = phrase_binary(parser, OP_MULTIPLY, $1, $3); }
    | term '/' term           { $$ = phrase_binary(parser, OP_DIVIDE, $1, $3); }
    | term '%' term           { $$ = phrase_binary(parser, OP_REMAINDER, $1, $3); }
    ;

place
    : NAME
    | NAME '[' term ']' { $$ = PHRASE(PHRASE_INDEX, @$, $1, $3); }
    ;

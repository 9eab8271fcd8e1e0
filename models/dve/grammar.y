/* DVE, the language of DiVinE 2 and of the BEEM models. */

%require "3.8"
%define api.prefix {dve_yy}
%define api.pure full
%define api.token.prefix {TOKEN_}
%define api.value.type {Phrase *}
%define api.location.type {Position}
%define parse.error detailed
%locations
%param {Parse *parser}

%code requires {
#include "models/dve/parse.h"
}

%code provides {
int dve_yylex(Phrase **value, Position *position, Parse *parser);
}

%code {
#define dve_yyerror parse_fail

#define REFUSE(position, feature)                                                                  \
    do {                                                                                           \
        position_fail(position, parser->error, DOWSER_ERROR_UNSUPPORTED, feature);                 \
        YYABORT;                                                                                   \
    } while (0)
}

%token START_FILE START_EXPRESSION
%token YYEOF 0 "end of text"
%token NAME "name" NUMBER "number" TRUE "'true'" FALSE "'false'" DEADLOCK "'deadlock'"
%token BYTE "'byte'" INT "'int'" CONST "'const'" CHANNEL "'channel'" PROCESS "'process'"
%token STATE "'state'" INIT "'init'" COMMIT "'commit'" ACCEPT "'accept'" ASSERT "'assert'"
%token TRANS "'trans'" GUARD "'guard'" SYNC "'sync'" EFFECT "'effect'"
%token SYSTEM "'system'" ASYNC "'async'" PROPERTY "'property'"
%token ARROW "'->'" IMPLY "'imply'" OR "'or'" AND "'and'" NOT "'not'"
%token EQUAL "'=='" NOT_EQUAL "'!='" LESS_EQUAL "'<='" GREATER_EQUAL "'>='"
%token SHIFT_LEFT "'<<'" SHIFT_RIGHT "'>>'"

/* Unlike in C, `and` and `or` share a level, and so do the bitwise operators. */
%left IMPLY
%left OR AND
%left '|' '&' '^'
%left EQUAL NOT_EQUAL
%left '<' LESS_EQUAL '>' GREATER_EQUAL
%left SHIFT_LEFT SHIFT_RIGHT
%left '+' '-'
%left '*' '/' '%'
%precedence UNARY

%%

text
    : START_FILE globals SYSTEM ASYNC property ';'
        { parser->tree = PHRASE(DVE_SYSTEM, @3, $2, $5); }
    | START_FILE globals SYSTEM SYNC
        { REFUSE(@4, "synchronous systems ('system sync') are not supported"); }
    | START_EXPRESSION expression    { parser->tree = $2; }
    ;

property
    : %empty        { $$ = NULL; }
    | PROPERTY NAME { $$ = $2; $$->position = @$; }
    ;

globals
    : %empty              { $$ = NULL; }
    | globals declaration { $$ = phrases_append(parser, $1, $2); }
    | globals channels    { $$ = phrases_append(parser, $1, $2); }
    | globals process     { $$ = phrases_append(parser, $1, $2); }
    ;

locals
    : %empty             { $$ = NULL; }
    | locals declaration { $$ = phrases_append(parser, $1, $2); }
    ;

declaration
    : type declarators ';'       { $$ = PHRASE(DVE_VARIABLES, @$, $1, $2); }
    | CONST type declarators ';' { $$ = PHRASE(DVE_CONSTANTS, @$, $2, $3); }
    ;

channels
    : CHANNEL declarators ';'               { $$ = PHRASE(DVE_CHANNELS, @$, NULL, $2); }
    | CHANNEL '{' types '}' declarators ';' { $$ = PHRASE(DVE_CHANNELS, @$, $3, $5); }
    ;

type
    : BYTE { $$ = PHRASE(DVE_BYTE, @$, NULL); }
    | INT  { $$ = PHRASE(DVE_INT, @$, NULL); }
    ;

types
    : type           { $$ = phrases_append(parser, NULL, $1); }
    | types ',' type { $$ = phrases_append(parser, $1, $3); }
    ;

declarators
    : declarator                 { $$ = phrases_append(parser, NULL, $1); }
    | declarators ',' declarator { $$ = phrases_append(parser, $1, $3); }
    ;

declarator
    : NAME size            { $$ = PHRASE(DVE_DECLARATOR, @$, $1, $2, NULL); }
    | NAME size '=' expression
                           { $$ = PHRASE(DVE_DECLARATOR, @$, $1, $2, $4); }
    | NAME size '=' '{' expressions '}'
                           { $$ = PHRASE(DVE_DECLARATOR, @$, $1, $2, $5); }
    ;

size
    : %empty             { $$ = NULL; }
    | '[' expression ']' { $$ = $2; }
    ;

process
    : PROCESS NAME '{' locals STATE names ';' INIT NAME ';' marks trans '}'
        { $$ = PHRASE(DVE_PROCESS, @$, $2, $4, $6, $9, $11, $12); }
    ;

names
    : NAME           { $$ = phrases_append(parser, NULL, $1); }
    | names ',' NAME { $$ = phrases_append(parser, $1, $3); }
    ;

marks
    : %empty                 { $$ = NULL; }
    | marks COMMIT names ';' { $$ = phrases_append(parser, $1, PHRASE(DVE_COMMIT, @2, $3)); }
    | marks ACCEPT names ';' { $$ = phrases_append(parser, $1, PHRASE(DVE_ACCEPT, @2, $3)); }
    | marks ASSERT
        { REFUSE(@2, "'assert' is not supported; ask 'A[] P.state imply condition' instead"); }
    ;

trans
    : %empty                { $$ = NULL; }
    | TRANS transitions ';' { $$ = $2; }
    ;

/* A transition without a source has that of the one before it. */
transitions
    : transition                 { $$ = phrases_append(parser, NULL, $1); }
    | transitions ',' transition { $$ = phrases_append(parser, $1, $3); }
    | transitions ',' arrow      {
        $3->parts[TRANSITION_SOURCE] = phrases_last($1)->parts[TRANSITION_SOURCE];
        $$ = phrases_append(parser, $1, $3);
    }
    ;

transition
    : NAME arrow { $$ = $2; $$->parts[TRANSITION_SOURCE] = $1; $$->position = @$; }
    ;

arrow
    : ARROW NAME '{' guard sync effect '}'
        { $$ = PHRASE(DVE_TRANSITION, @$, NULL, $2, $4, $5, $6); }
    ;

guard
    : %empty               { $$ = NULL; }
    | GUARD expression ';' { $$ = $2; }
    ;

sync
    : %empty                     { $$ = NULL; }
    | SYNC NAME '!' sent ';'     { $$ = PHRASE(DVE_SEND, @$, $2, $4); }
    | SYNC NAME '?' received ';' { $$ = PHRASE(DVE_RECEIVE, @$, $2, $4); }
    ;

sent
    : %empty              { $$ = NULL; }
    | expression          { $$ = phrases_append(parser, NULL, $1); }
    | '{' expressions '}' { $$ = $2; }
    ;

received
    : %empty         { $$ = NULL; }
    | place          { $$ = phrases_append(parser, NULL, $1); }
    | '{' places '}' { $$ = $2; }
    ;

effect
    : %empty                 { $$ = NULL; }
    | EFFECT assignments ';' { $$ = $2; }
    ;

assignments
    : assignment                 { $$ = phrases_append(parser, NULL, $1); }
    | assignments ',' assignment { $$ = phrases_append(parser, $1, $3); }
    ;

assignment
    : place '=' expression { $$ = PHRASE(PHRASE_ASSIGN, @$, $1, $3); }
    ;

places
    : place            { $$ = phrases_append(parser, NULL, $1); }
    | places ',' place { $$ = phrases_append(parser, $1, $3); }
    ;

place
    : NAME
    | NAME '[' expression ']' { $$ = PHRASE(PHRASE_INDEX, @$, $1, $3); }
    ;

member
    : NAME ARROW field { $$ = PHRASE(PHRASE_MEMBER, @$, $1, $3); }
    ;

field
    : NAME
    | DEADLOCK { $$ = phrase_word(parser, PHRASE_NAME, @1); }
    ;

expressions
    : expression                 { $$ = phrases_append(parser, NULL, $1); }
    | expressions ',' expression { $$ = phrases_append(parser, $1, $3); }
    ;

expression
    : NUMBER
    | place
    | member
    | member '[' expression ']'           { $$ = PHRASE(PHRASE_INDEX, @$, $1, $3); }
    | NAME '.' field                      { $$ = PHRASE(PHRASE_AT, @$, $1, $3); }
    | TRUE                                { $$ = phrase_number(parser, 1, @$); }
    | FALSE                               { $$ = phrase_number(parser, 0, @$); }
    | DEADLOCK                            { $$ = PHRASE(PHRASE_DEADLOCK, @$, NULL); }
    | '(' expression ')'                  { $$ = $2; $$->position = @$; }
    | '-' expression %prec UNARY          { $$ = phrase_negative(parser, $2, @1); }
    | '~' expression %prec UNARY
        { $$ = phrase_binary(parser, OP_BIT_XOR, phrase_number(parser, -1, @1), $2); }
    | NOT expression %prec UNARY          { $$ = PHRASE(PHRASE_NOT, @$, $2); }
    | '!' expression %prec UNARY          { $$ = PHRASE(PHRASE_NOT, @$, $2); }
    | expression IMPLY expression         { $$ = phrase_implication(parser, $1, $3); }
    | expression OR expression            { $$ = PHRASE(PHRASE_OR, @$, $1, $3); }
    | expression AND expression           { $$ = PHRASE(PHRASE_AND, @$, $1, $3); }
    | expression '|' expression           { $$ = phrase_binary(parser, OP_BIT_OR, $1, $3); }
    | expression '&' expression           { $$ = phrase_binary(parser, OP_BIT_AND, $1, $3); }
    | expression '^' expression           { $$ = phrase_binary(parser, OP_BIT_XOR, $1, $3); }
    | expression EQUAL expression         { $$ = phrase_equality(parser, OP_EQUAL, $1, $3); }
    | expression NOT_EQUAL expression     { $$ = phrase_equality(parser, OP_NOT_EQUAL, $1, $3); }
    | expression '<' expression           { $$ = phrase_binary(parser, OP_LESS, $1, $3); }
    | expression LESS_EQUAL expression    { $$ = phrase_binary(parser, OP_LESS_EQUAL, $1, $3); }
    | expression '>' expression           { $$ = phrase_binary(parser, OP_GREATER, $1, $3); }
    | expression GREATER_EQUAL expression { $$ = phrase_binary(parser, OP_GREATER_EQUAL, $1, $3); }
    | expression SHIFT_LEFT expression    { $$ = phrase_binary(parser, OP_SHIFT_LEFT, $1, $3); }
    | expression SHIFT_RIGHT expression   { $$ = phrase_binary(parser, OP_SHIFT_RIGHT, $1, $3); }
    | expression '+' expression           { $$ = phrase_binary(parser, OP_ADD, $1, $3); }
    | expression '-' expression           { $$ = phrase_binary(parser, OP_SUBTRACT, $1, $3); }
    | expression '*' expression           { $$ = phrase_binary(parser, OP_MULTIPLY, $1, $3); }
    | expression '/' expression           { $$ = phrase_binary(parser, OP_DIVIDE, $1, $3); }
    | expression '%' expression           { $$ = phrase_binary(parser, OP_REMAINDER, $1, $3); }
    ;

/* Conditions and numbers over a marking, as queries and hints have them. */

%require "3.8"
%define api.prefix {term_yy}
%define api.pure full
%define api.token.prefix {TOKEN_}
%define api.value.type {Phrase *}
%define api.location.type {Position}
%define parse.error detailed
%locations
%param {Parse *parser}

%code requires {
#include "models/net/read/parse.h"
}

%code provides {
int term_yylex(Phrase **value, Position *position, Parse *parser);
}

%code {
#define term_yyerror parse_fail
}

%token YYEOF 0 "end of text"
%token NAME "name" NUMBER "number" TRUE "'true'" FALSE "'false'"
%token DEADLOCK "'deadlock'" FIREABLE "'fireable'"
%token IMPLY "'imply'" OR "'or'" AND "'and'" NOT "'not'"
%token EQUAL "'=='" NOT_EQUAL "'!='" LESS_EQUAL "'<='" GREATER_EQUAL "'>='"

%right IMPLY
%left OR
%left AND
%precedence NOT
%nonassoc EQUAL NOT_EQUAL '<' LESS_EQUAL '>' GREATER_EQUAL
%left '+' '-'
%left '*' '/' '%'
%precedence NEGATIVE

%%

text
    : term { parser->tree = $1; }
    ;

transitions
    : transition
    | transitions ',' transition { $$ = PHRASE(PHRASE_OR, @$, $1, $3); }
    ;

transition
    : NAME   { $$ = PHRASE(NET_FIREABLE, @$, $1); }
    | NUMBER { $$ = PHRASE(NET_FIREABLE, @$, phrase_word(parser, PHRASE_NAME, @1)); }
    ;

term
    : NUMBER
    | NAME
    | TRUE                         { $$ = phrase_number(parser, 1, @$); }
    | FALSE                        { $$ = phrase_number(parser, 0, @$); }
    | DEADLOCK                     { $$ = PHRASE(PHRASE_DEADLOCK, @$, NULL); }
    | FIREABLE '(' transitions ')' { $$ = $3; }
    | '(' term ')'                 { $$ = $2; }
    | '-' term %prec NEGATIVE      { $$ = phrase_negative(parser, $2, @1); }
    | NOT term                     { $$ = PHRASE(PHRASE_NOT, @$, $2); }
    | term IMPLY term              { $$ = phrase_implication(parser, $1, $3); }
    | term OR term                 { $$ = PHRASE(PHRASE_OR, @$, $1, $3); }
    | term AND term                { $$ = PHRASE(PHRASE_AND, @$, $1, $3); }
    | term EQUAL term              { $$ = phrase_binary(parser, OP_EQUAL, $1, $3); }
    | term NOT_EQUAL term          { $$ = phrase_binary(parser, OP_NOT_EQUAL, $1, $3); }
    | term '<' term                { $$ = phrase_binary(parser, OP_LESS, $1, $3); }
    | term LESS_EQUAL term         { $$ = phrase_binary(parser, OP_LESS_EQUAL, $1, $3); }
    | term '>' term                { $$ = phrase_binary(parser, OP_GREATER, $1, $3); }
    | term GREATER_EQUAL term      { $$ = phrase_binary(parser, OP_GREATER_EQUAL, $1, $3); }
    | term '+' term                { $$ = phrase_binary(parser, OP_ADD, $1, $3); }
    | term '-' term                { $$ = phrase_binary(parser, OP_SUBTRACT, $1, $3); }
    | term '*' term                { $$ = phrase_binary(parser, OP_MULTIPLY, $1, $3); }
    | term '/' term                { $$ = phrase_binary(parser, OP_DIVIDE, $1, $3); }
    | term '%' term                { $$ = phrase_binary(parser, OP_REMAINDER, $1, $3); }
    ;

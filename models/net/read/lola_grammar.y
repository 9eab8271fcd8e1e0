/* The nets and formulas of LoLA 2. */

%require "3.8"
%define api.prefix {lola_yy}
%define api.pure full
%define api.token.prefix {TOKEN_}
%define api.value.type {Phrase *}
%define api.location.type {Position}
%define parse.error detailed
%locations
%param {Parse *parser}

%code requires {
#include "models/net/read/formula.h"
}

%code provides {
int lola_yylex(Phrase **value, Position *position, Parse *parser);
}

%code {
#define lola_yyerror parse_fail
#define JOIN(left, joint, right) formula_join(parser, left, joint, right)
#define TEMPORAL(letters, operand) formula_temporal(parser, letters, operand)
#define DENIAL(operand) PHRASE(FORMULA_NOT, (operand)->position, operand)
}

%token START_NET START_FORMULAS
%token YYEOF 0 "end of text"
%token NAME "name" NUMBER "number"
%token PLACE "'PLACE'" SAFE "'SAFE'" MARKING "'MARKING'" TRANSITION "'TRANSITION'"
%token STRENGTH "'WEAK' or 'STRONG'" FAIR "'FAIR'" CONSUME "'CONSUME'" PRODUCE "'PRODUCE'"
%token FORMULA "'FORMULA'" MAX "'MAX'" FIREABLE "'FIREABLE'" INITIAL "'INITIAL'" OMEGA "'oo'"
%token CONSTANT "'TRUE', 'FALSE' or 'DEADLOCK'" COMPARISON "comparison"
%token IFF "'<->'" IMPLY "'->'" OR "'OR'" XOR "'XOR'" AND "'AND'" NOT "'NOT'"
%token REACHABLE "'REACHABLE'" INVARIANT "'INVARIANT'" IMPOSSIBLE "'IMPOSSIBLE'"
%token PREFIX "temporal operator" UNTIL "'UNTIL'" RELEASE "'RELEASE'"

%precedence REACHABLE INVARIANT IMPOSSIBLE
%left IFF
%left IMPLY
%left OR XOR
%left AND
%precedence NOT PREFIX
%left '+' '-'
%precedence '*'

%%

text
    : START_NET PLACE places ';' MARKING optional_counts ';' transitions
        { parser->tree = PHRASE(LOLA_NET, @2, $3, $6, $8); }
    | START_FORMULAS formulas { parser->tree = $2; }
    ;

/* LoLA does not enforce a capacity: it only takes it as a promise. */
places
    : capacity name            { $$ = phrases_append(parser, NULL, $2); }
    | places ',' name          { $$ = phrases_append(parser, $1, $3); }
    | places ';' capacity name { $$ = phrases_append(parser, $1, $4); }
    ;

capacity
    : %empty { $$ = NULL; }
    | SAFE ':'
    | SAFE NUMBER ':'
    ;

name
    : NAME
    | NUMBER { $$ = $1; $$->kind = PHRASE_NAME; }
    ;

optional_counts
    : %empty { $$ = NULL; }
    | counts
    | counts ','
    ;

counts
    : count            { $$ = phrases_append(parser, NULL, $1); }
    | counts ',' count { $$ = phrases_append(parser, $1, $3); }
    ;

count
    : name            { $$ = PHRASE(LOLA_COUNT, @$, $1, NULL); }
    | name ':' NUMBER { $$ = PHRASE(LOLA_COUNT, @$, $1, $3); }
    ;

transitions
    : %empty                 { $$ = NULL; }
    | transitions transition { $$ = phrases_append(parser, $1, $2); }
    ;

transition
    : TRANSITION name fairness CONSUME optional_counts ';' PRODUCE optional_counts ';'
        { $$ = PHRASE(LOLA_TRANSITION, @2, $2, $5, $8); }
    ;

fairness
    : %empty { $$ = NULL; }
    | STRENGTH FAIR
    ;

formulas
    : formula              { $$ = phrases_append(parser, NULL, $1); }
    | formulas ':' formula { $$ = phrases_append(parser, $1, $3); }
    ;

formula
    : opening predicate closing       { $$ = $2; }
    | opening MAX '(' term ')' closing { $$ = PHRASE(FORMULA_MAXIMUM, @2, $4); }
    ;

opening
    : %empty { $$ = NULL; }
    | FORMULA
    ;

closing
    : %empty { $$ = NULL; }
    | ';'
    ;

predicate
    : CONSTANT
    | INITIAL                   { $$ = PHRASE(FORMULA_INITIAL, @$, NULL); }
    | FIREABLE '(' name ')'     { $$ = PHRASE(NET_FIREABLE, @$, $3); }
    | term COMPARISON term      { $$ = JOIN($1, $2->text, $3); }
    | '(' predicate ')'         { $$ = $2; }
    | NOT predicate             { $$ = DENIAL($2); }
    | predicate AND predicate   { $$ = JOIN($1, "&&", $3); }
    | predicate OR predicate    { $$ = JOIN($1, "||", $3); }
    | predicate IMPLY predicate { $$ = JOIN($1, "imply", $3); }
    | predicate IFF predicate   { $$ = JOIN($1, "<->", $3); }
    | predicate XOR predicate   { $$ = JOIN($1, "<->", DENIAL($3)); }
    | PREFIX predicate          { $$ = TEMPORAL($1->text, $2); }
    | REACHABLE predicate       { $$ = TEMPORAL("EF", $2); }
    | INVARIANT predicate       { $$ = TEMPORAL("AG", $2); }
    | IMPOSSIBLE predicate      { $$ = TEMPORAL("AG", DENIAL($2)); }
    | '(' predicate UNTIL predicate ')'   { $$ = JOIN($2, "U", $4); }
    | '(' predicate RELEASE predicate ')' { $$ = JOIN($2, "R", $4); }
    ;

term
    : NAME
    | NUMBER
    | OMEGA           { $$ = formula_word(parser, FORMULA_UNSUPPORTED, "'oo' in a formula", @$); }
    | '(' term ')'    { $$ = $2; }
    | term '+' term   { $$ = JOIN($1, "+", $3); }
    | term '-' term   { $$ = JOIN($1, "-", $3); }
    | NUMBER '*' term { $$ = JOIN($1, "*", $3); }
    ;

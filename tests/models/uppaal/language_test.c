/* What expressions, statements and declarations mean. */
#include "tests/models/uppaal/support.h"

typedef struct {
    const char *declarations, *update, *term, *outcome;
} Case;

static void expect_cases(const Case *cases, size_t count)
{
    for (const Case *each = cases; each < cases + count; each++) {
        g_autofree char *text = g_strdup_printf(
            "int r; %s process P() { state s; init s; trans s -> s { assign %s; }; } system P;",
            each->declarations, each->update);
        g_autoptr(Model) model = uppaal_model(text);
        g_autofree char *outcome =
            uppaal_outcome(model, model->network->edges[0].update, each->term);
        cr_expect_str_eq(outcome, each->outcome, "%s gives %s: %s", text, each->term, outcome);
    }
}

#define EXPECT_CASES(...)                                                                          \
    const Case cases[] = {__VA_ARGS__};                                                            \
    expect_cases(cases, G_N_ELEMENTS(cases))

Test(uppaal_language, precedence)
{
    static const char *const cases[][2] = {
        {"2 + 3 * 4", "14"},
        {"2 * 3 ** 2", "18"},
        {"-2 ** 2", "4"},
        {"7 - 2 - 1", "4"},
        {"1 << 2 + 1", "8"},
        {"9 <? 1 << 2", "4"},
        {"1 < 0 >? 2", "1"},
        {"0 == 1 < 0", "1"},
        {"2 & 2 == 2", "0"},
        {"1 ^ 3 & 2", "3"},
        {"1 | 1 ^ 1", "1"},
        {"0 && 0 | 1", "0"},
        {"1 || 0 && 0", "1"},
        {"1 || 0 and 0", "1"},
        {"not 0 && 0", "0"},
        {"not 2 == 1", "0"},
        {"1 or 0 imply 0", "0"},
        {"0 imply 0 imply 0", "0"},
        {"2 xor 1", "0"},
        {"1 or 0 ? 5 : 6", "5"},
        {"1 ? 2 : 0 ? 3 : 4", "2"},
        {"sum (i : int[1,3]) i + 1", "9"},
        {"exists (i : int[0,1]) i && !i", "0"},
        {"-2147483648 + INT32_MAX", "-1"},
    };
    g_autoptr(Model) model = uppaal_model(IDLE);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        uppaal_expect_value(model, cases[i][0], cases[i][1]);
}

static guint count_warnings(const char *expression)
{
    g_autofree char *text = g_strdup_printf(
        "int a, b, c, d; bool e = true and false; void f() { %s; }" IDLE, expression);
    g_autoptr(Model) model = uppaal_model(text);
    return model->warnings->len;
}

Test(uppaal_language, warns_where_older_releases_group_words_otherwise)
{
    static const char *const differing[] = {
        "not a && b",      "not a == 1",        "not a || b",       "a && not b && c",
        "not -a + b",      "not a ? b : c",     "a and b || c",     "a || b and c",
        "a imply b || c",  "a = b or c",        "a += b and c",     "a or b ? c : d",
        "a ? b : c and d", "a or b and c || d", "a and b && c || d"};
    static const char *const agreeing[] = {
        "not a and b",    "(not a) && b",    "not (a && b)",   "a && not b",
        "!a == 1",        "a and b imply c", "a && b imply c", "a || b imply c",
        "a imply b && c", "a imply b or c",  "a or b || c",    "(a and b) || c",
        "a = not b",      "a = (b or c)",    "a ? b or c : d", "a and b or c || d"};
    for (size_t i = 0; i < G_N_ELEMENTS(differing); i++)
        cr_expect_eq(count_warnings(differing[i]), 1, "%s", differing[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(agreeing); i++)
        cr_expect_eq(count_warnings(agreeing[i]), 0, "%s", agreeing[i]);

    g_autoptr(Model) model = uppaal_model(IDLE);
    uppaal_expect_value(model, "not 2 == 1", "0");
    cr_assert_eq(model->warnings->len, 1);
    cr_expect(strstr(model->warnings->pdata[0], "q:1:1: warning: 'not' ends here"));
}

Test(uppaal_language, operators)
{
    EXPECT_CASES({"int a = -7;", "r = a / 2 * 10 + a % 2", "r", "-31"},
                 {"int a = 3, b = 5;", "r = a ** b", "r", "243"},
                 {"int a = -4;", "r = abs(a) + abs(3)", "r", "7"},
                 {"", "r := 6, r += 4, r -= 1, r *= 4, r /= 3, r %= 7", "r", "5"},
                 {"", "r = 5, r <<= 2, r |= 3, r &= 14, r ^= 10, r >>= 1", "r", "6"},
                 {"int a = 1;", "r = a++ * 10 + ++a", "r * 10 + a", "133"},
                 {"int a[2], i;", "a[i++] += 7", "a[0] * 10 + i", "71"},
                 {"int a, b;", "r = a = b = 4", "r + a + b", "12"},
                 {"int a[2];", "(a[a[0]] = 1) += 2, ++(++r)", "a[0] * 10 + r", "32"},
                 {"void f(int &p) { p *= 5; }", "f(++r), f(r = r + 1)", "r", "30"},
                 {"bool b;", "b = r + 6", "b", "1"},
                 {"int a, b;", "(r ? a : b) = 3", "a * 10 + b", "3"},
                 {"int a;", "r && a++, !r || a++", "a", "0"},
                 {"clock x, y;", "x = y = 3", "x == 3 && y - x == 0 && 2 < y && x < y + 1", "1"},
                 {"clock x[2];", "x[r + 1] = 2, x[0] = x[1] + 1", "x[0] - x[1] == 1", "1"});
}

Test(uppaal_language, arrays_and_structs)
{
#define PAIR "typedef struct { int a; bool b[2]; } pair;"
    EXPECT_CASES(
        {"int m[2][3] = {{1,2,3},{4,5,6}};", "r = m[r + 1][r + 1]", "r", "5"},
        {"const int m[2][2] = {{1,2},{3,100000}};", "r = m[r + 1][r + 1] / 10", "r", "10000"},
        {"typedef int[3,5] t; int a[t] = {7,8,9};", "r = a[r + 4]", "r", "8"},
        {"typedef int row[2]; row m[3];", "m[2][1] = 4", "m[2][1]", "4"},
        {"typedef scalar[3] s; s x; int a[s];", "a[x] = 2", "sum (i : s) a[i]", "2"},
        {PAIR "pair p[2] = {{1,{0,1}},{a: 2, b: {1,0}}};", "p[r] = p[1]", "p[0].a + p[0].b[0]",
         "3"},
        {PAIR "pair p, q;", "r = p == q, p.b[1] = true", "r * 10 + (p != q)", "11"},
        {PAIR "const pair c = {4,{1,1}}; pair p, q;", "p = r ? q : c", "p.a", "4"},
        {"int a[500], b[500];", "a[499] = 6, b = a", "b[499] * 10 + (a == b)", "61"},
        {"meta int m = 3; uint8_t u = UINT8_MAX;", "r = m + u", "r", "258"});
}

Test(uppaal_language, clocks_in_structs)
{
#define TIMERS "clock z = 0; typedef struct { int a; clock x, y[2]; int b; } timer; timer t[3];"
    EXPECT_CASES(
        {TIMERS, "t[r + 1].y[1] = 4, t[1].b = 5",
         "t[1].y[1] == 4 && t[1].b == 5 && t[1].y[0] == 0 && t[2].x == 0 && z == 0", "1"},
        {TIMERS "void f(timer &p) { r++; p.x = 2; p.a = 3; }", "f(t[r++])",
         "r == 2 && t[0].x == 2 && t[0].a == 3 && forall (i : int[1,2]) t[i].x == 0", "1"},
        {TIMERS, "t[++r].y[r++] = 6", "r == 2 && t[1].y[1] == 6", "1"},
        {TIMERS "struct { clock w; timer in[2]; } n[2];", "n[r].in[++r].x = 7",
         "n[0].in[1].x == 7 && n[1].in[1].x == 0", "1"},
        {"struct { int a; clock x; int b; } s = {1, 0, 2};", "r = s.a * 10 + s.b", "r", "12"},
        {"struct { clock x; } s[2];", "s[r + 1].x = 3", "s[1].x - s[0].x == 3", "1"},
        {"struct { clock x; } s[2];", "s[r + 2].x = 3", "r",
         "index 2 is outside the bounds 0..1 of 's'"});
}

Test(uppaal_language, functions)
{
    EXPECT_CASES(
        {"int add(int a, int b) { return a + b; }", "r = add(r + 1, add(2, r + 3))", "r", "6"},
        {"int f(int a) { a++; return a; }", "r = f(r) * 10 + r", "r", "10"},
        {"int f(int a) { r = 5; return a; }", "r = f(r)", "r", "0"},
        {"int v[2] = {1,2}; void swap(int &a, int &b) { int c = a; a = b; b = c; }",
         "swap(v[r], v[r + 1])", "v[0] * 10 + v[1]", "21"},
        {"int v[2]; void f(int &a) { r = 1; a = 7; }", "f(v[r])", "v[0]", "7"},
        {"void g(int &a) { a = 2; } int f() { int b = 1; g(b); return b; }", "r = f()", "r", "2"},
        {"int v[2]; int f(int a[2]) { a[0] = 3; return a[0]; }", "r = f(v)", "r * 10 + v[0]", "30"},
        {"int f(const int &a) { return a; }", "r = f(2), r = f(r) + 1", "r", "3"},
        {PAIR "pair f(int a) { pair p; p.a = a; return p; }", "r = f(r + 2).a + f(1).a", "r", "3"},
        {"int f(int a) { if (a < 0) return -1; if (a) return 1; return 0; }",
         "r = f(r - 5) * 100 + f(r + 5) * 10 + f(r)", "r", "-90"},
        {"int f() { int a = 1; { int a = 2; r = a; } return a; }", "r = f() + r * 10", "r", "21"},
        {"clock x; void set(clock &c) { c = 4; }", "set(x)", "x == 4", "1"},
        {"int f(int n) { int p = 1; while (n) p *= n--; return p; } const int N = f(4); int a[N];",
         "r = N", "r", "24"},
        {"int g() { return 3; } int f() { const int n = g(); int a[n]; return a[n - 1] + n; }",
         "r = f()", "r", "3"});
}

#define LOOP(body) "int n = 3; void f() { int i, j; " body " }", "n = n + r, f()", "r"

Test(uppaal_language, loops)
{
    EXPECT_CASES(
        {LOOP("for (i = 0; i < 4; i++) r += i; r = r * 10 + i;"), "64"},
        {LOOP("for (i = 0; i < 200; i++) r += i; r += i;"), "20100"},
        {LOOP("for (i = 9; i >= 0; i -= 4) r += i; r = r * 10 + i;"), "147"},
        {LOOP("for (i = 5; i < 5; i++) r = 99; r += i;"), "5"},
        {LOOP("for (i = 0; i < 8 && i < n; i++) r++; r = r * 10 + i;"), "33"},
        {LOOP("for (i = 0; i < n; i++) r++; r = r * 10 + i;"), "33"},
        {LOOP("for (i = 0; i != 6; i++) r++;"), "6"},
        {LOOP("for (i = 0; i < 8; i++) { r++; i++; }"), "4"},
        {LOOP("for (i = 0; i < 8; i++) if (i == n) break; r = i;"), "3"},
        {LOOP("for (i = 0; i < 800; i++) if (i == n) break; r = i;"), "3"},
        {LOOP("for (i = 0; i < 5; i++) { if (i == n) continue; r += i; }"), "7"},
        {LOOP("for (i = 0; i < 4; i++) for (j = 0; j < i; j++) r++;"), "6"},
        {LOOP("for (k : int[1,5]) { if (k > n) return; r += k; }"), "6"},
        {LOOP("for (k : int[1,500]) { int fresh; fresh++; r += fresh; }"), "500"},
        {LOOP("do r++; while (r < n); do r++; while (false);"), "4"},
        {LOOP("r = sum (k : int[1,200]) k - n;"), "19500"},
        {LOOP("r = (forall (k : int[4,300]) k > n) * 10 + (forall (k : int[3,300]) k > n);"), "10"},
        {LOOP("r = (exists (k : int[-300,3]) k == n) * 10 + (exists (k : int[4,300]) k == n);"),
         "10"});
}

Test(uppaal_language, faults)
{
    EXPECT_CASES(
        {"", "r = 32767, r++", "r", "32768 is outside the range -32768..32767 of 'r'"},
        {"int[0,2] a[2];", "a[1] = 3", "r", "3 is outside the range 0..2 of 'a[1]'"},
        {"int a[2];", "a[2] = 1", "r", "index 2 is outside the bounds 0..1 of 'a'"},
        {"int m[2][2];", "r = m[0][r + 2]", "r", "index 2 is outside the bounds 0..1 of 'm'"},
        {"", "r = 1 / r", "r", "division by zero"},
        {"", "r = 2 ** (r - 1)", "r", "-1 is outside the range 0..2147483647 of 'exponent'"},
        {"clock x;", "x = r - 1", "r", "a clock cannot be set to -1"},
        {"void f(int[0,1] p) {}", "f(r + 2)", "r", "2 is outside the range 0..1 of 'p'"},
        {"int[0,1] f() { return r + 2; }", "f()", "r", "2 is outside the range 0..1 of 'f'"},
        {"int[0,1] a; void f(int &p) { p = 2; }", "f(a)", "r",
         "2 is outside the range 0..1 of 'a'"},
        {"int a[1] = {2}; int[0,1] b[1];", "b = a", "r", "2 is outside the range 0..1 of 'b[0]'"},
        {"void f() { int[0,3] i; for (i = 0; i <= 3; i++) r++; }", "f()", "r",
         "4 is outside the range 0..3 of 'i'"},
        {"void f() { assert r > 0; }", "f()", "r", "an assertion is false"},
        {"int f() { if (r) return 1; }", "f()", "r", "'f' ended without returning a value"});
}

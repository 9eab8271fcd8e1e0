#include "search/symmetry/symmetry.h"

#include "base/team.h"
#include "models/net/lowering.h"
#include "search/blind/blind.h"
#include "tests/search/timed/question.h"

static double order_of(const Search *search)
{
    g_autoptr(Symmetry) symmetry = symmetry_find(search);
    return symmetry ? symmetry_order(symmetry) : 1;
}

static double order_in(const char *text, const char *condition)
{
    g_autoptr(Model) model = ask_model(text);
    g_autofree char *formula = g_strconcat("E<> ", condition, NULL);
    g_auto(Question) search = question_make(model->network, ask_query(model, formula)->goal, 1);
    return order_of(&search);
}

static uint64_t count_representatives(const Network *network)
{
    g_auto(Question) search = question_make(network, expr_constant(network->pool, 0), 1);
    g_autoptr(Symmetry) symmetry = symmetry_find(&search);
    search.symmetry = symmetry;
    Census census = search_census(&search);
    cr_assert(census.finding.is_complete);
    return census.states;
}

/* Four instances with one edge. */
static double order_with(const char *labels)
{
    g_autofree char *text = g_strdup_printf(
        "typedef int[0,3] id_t; int[-1,3] owner = -1; int[0,4] count; bool flag[4], link[4][4];"
        "chan go[4]; broadcast chan all;"
        "int first() { for (k : id_t) if (flag[k]) return k; return -1; }"
        "void clear() { for (k : id_t) flag[k] = false; }"
        "process P(const id_t me) { state a, b; init a; trans a -> b { %s }, b -> a { sync all!; };"
        "} system P;",
        labels);
    return order_in(text, "deadlock");
}

Test(symmetry, ids_may_be_stored_compared_and_used_as_indices)
{
    cr_expect_eq(order_with("guard owner != me; assign owner = me;"), 24);
    cr_expect_eq(
        order_with("guard owner == -1 || flag[owner]; assign flag[me] = true, owner = me;"), 24);
    cr_expect_eq(order_with("guard !flag[owner + 1]; assign flag[me] = true;"), 6);
    cr_expect_eq(order_with("select j : id_t; guard !link[j][me]; assign link[me][j] = true;"), 24);
    cr_expect_eq(order_with("sync go[owner]!; assign owner = me;"), 24);
}

Test(symmetry, arithmetic_on_ids_leaves_what_it_leaves)
{
    cr_expect_eq(order_with("guard owner < me; assign owner = me;"), 1);
    cr_expect_eq(order_with("guard me != 2; assign owner = me;"), 6);
    cr_expect_eq(order_with("guard flag[(me + 1) % 4] == 0; assign flag[me] = true;"), 4);
}

Test(symmetry, a_loop_over_ids_keeps_it_if_its_rounds_commute)
{
    cr_expect_eq(order_with("guard !flag[me]; assign clear(), flag[me] = true;"), 24);
    cr_expect_eq(order_with("guard first() != me; assign flag[me] = true;"), 1);
}

Test(symmetry, receivers_whose_order_matters_stay_in_place)
{
    cr_expect_eq(order_with("sync all?; assign flag[me] = true;"), 24);
    cr_expect_eq(order_with("sync all?; assign owner = me;"), 1);
}

/* Three instances, which the declarations may tell apart. */
static double order_among(const char *declarations, const char *invariant, const char *labels)
{
    g_autofree char *text = g_strdup_printf(
        "typedef int[0,2] id_t; int[-1,2] owner = -1; %s process P(const id_t me) { clock x;"
        "state a { %s }, b; init a; trans a -> b { %s }, a -> a { assign owner = me; }; } system "
        "P;",
        declarations, invariant, labels);
    return order_in(text, "deadlock");
}

Test(symmetry, one_unlike_detail_sets_a_member_apart)
{
    const char *unlike = "const int k[3] = {4, 4, 5};";
    cr_expect_eq(order_among(unlike, "x <= 4", "guard x >= 4;"), 6);
    cr_expect_eq(order_among(unlike, "x <= k[me]", ""), 2);
    cr_expect_eq(order_among(unlike, "true", "guard x >= k[owner];"), 2);
    cr_expect_eq(order_among(unlike, "true", "assign x = k[me];"), 2);
    cr_expect_eq(order_among("int v[3] = {0, 0, 1};", "true", "assign v[owner]++;"), 2);
    cr_expect_eq(order_among("chan c[3]; chan priority default < c[2];", "true", "sync c[me]!;"),
                 2);
    cr_expect_eq(order_among("int v[2];", "true", "assign v[owner] = 1;"), 2);
}

Test(symmetry, indices_of_one_form_keep_their_own_tables)
{
    const char *arrays = "int v[3], w[2]; const id_t same[3] = {0, 1, 2}, next[3] = {1, 2, 0};";
    cr_expect_eq(order_among(arrays, "true", "assign v[owner] = v[same[owner]];"), 6);
    cr_expect_eq(order_among(arrays, "true", "assign v[same[owner]] = v[next[owner]];"), 3);
    cr_expect_eq(order_among(arrays, "true", "assign v[owner] = w[owner];"), 2);
}

/* Its processes are all unlike. */
static uint64_t work_on_shared_index(int size)
{
    g_autofree char *text = g_strdup_printf(
        "const int N = %d; int[0,N-1] turn; bool flag[N]; process P(const int[0,N-1] me) {"
        "state a; init a; trans a -> a { guard turn < me; assign flag[turn] = true; },"
        "a -> a { assign turn = me; }; } system P;",
        size);
    g_autoptr(Model) model = ask_model(text);
    g_auto(Question) search = question_make(model->network, expr_deadlock(model->network->pool), 1);
    cr_expect_eq(order_of(&search), 1);
    return search.budget->work;
}

Test(symmetry, an_index_that_all_processes_use_is_painted_once)
{
    cr_expect_lt(work_on_shared_index(200), 8 * work_on_shared_index(50));
}

static char *fischer(int count)
{
    return g_strdup_printf(
        "typedef scalar[%d] id_t; id_t id; bool set; process P(const id_t me) { clock x;"
        "state idle, req { x <= 2 }, wait, cs; init idle;"
        "trans idle -> req { guard !set; assign x = 0; },"
        "req -> wait { assign x = 0, id = me, set = true; },"
        "wait -> req { guard !set; assign x = 0; }, wait -> cs { guard x > 2 && id == me; },"
        "cs -> idle { assign set = false; }; } system P;",
        count);
}

/* `id` starts as the first member, which is therefore unlike the others. */
Test(symmetry, a_goal_keeps_the_symmetry_of_the_members_that_it_does_not_name)
{
    g_autofree char *text = fischer(6);
    cr_expect_eq(order_in(text, "(sum (i : id_t) P(i).cs) > 1"), 120);
    cr_expect_eq(order_in(text, "exists (i : id_t) exists (j : id_t) i != j && P(i).cs && P(j).cs"),
                 120);
    cr_expect_eq(order_in(text, "P(1).cs && P(2).cs"), 2 * 6);
    cr_expect_eq(order_in(text, "P(1).cs && P(2).wait"), 6);
}

Test(symmetry, zones_grow_polynomially_with_the_processes)
{
    g_autofree char *text = fischer(14);
    g_autoptr(Model) model = ask_model(text);
    cr_expect_lt(count_representatives(model->network), 14 * 14 * 14);
}

/* Each copy moves a token round `size` places. On a ring, it also reads the first of the next. */
static Network *copies_of_cycle(uint32_t copies, uint32_t size, int32_t tokens, bool is_ring)
{
    Net *net = net_new();
    for (uint32_t p = 0; p < copies * size; p++)
        net_add_place(net, arena_printf(net->arena, "p%u", p), p % size == 0 ? tokens : 0);
    for (uint32_t p = 0; p < copies * size; p++) {
        net_add_transition(net, arena_printf(net->arena, "t%u", p), (Position){0});
        net_add_arc(net, ARC_INPUT, p, p, 1);
        net_add_arc(net, ARC_OUTPUT, p - p % size + (p + 1) % size, p, 1);
        if (is_ring && p % size == 0)
            net_add_arc(net, ARC_INHIBITOR, (p + size) % (copies * size), p, tokens + 1);
    }
    net_finish(net);
    return net_network(net);
}

Test(symmetry, like_components_have_one_representative_for_each_multiset)
{
    g_autoptr(Network) safe = copies_of_cycle(30, 3, 1, false);
    cr_expect_eq(count_representatives(safe), 31 * 32 / 2);
    g_autoptr(Network) crowded = copies_of_cycle(4, 2, 9, false);
    cr_expect_eq(count_representatives(crowded), 10 * 11 * 12 * 13 / 24);
}

Test(symmetry, a_ring_has_one_representative_for_each_necklace)
{
    g_autoptr(Network) network = copies_of_cycle(12, 2, 1, true);
    cr_expect_eq(count_representatives(network), 352);
}

Test(symmetry, finding_the_group_can_be_stopped_anywhere)
{
    g_autoptr(Network) network = copies_of_cycle(60, 3, 1, false);
    g_auto(Question) whole = question_make(network, expr_deadlock(network->pool), 1);
    cr_expect_gt(order_of(&whole), 1e81);
    for (uint64_t work = 1, needed = whole.budget->work; work < needed / 2; work *= 3) {
        g_autoptr(Budget) budget = budget_fork(whole.budget, work, 0);
        Search cut = whole;
        cut.budget = budget;
        cr_expect_eq(order_of(&cut), 1);
        cr_expect_lt(budget->work, work + needed / 8);
    }
}

/* Thread 0 is stopped again and again inside nauty, which must not disturb the others. */
static void find_repeatedly(void *data, uint32_t number)
{
    const Search *whole = data;
    for (uint64_t round = 1; round <= 8; round++) {
        g_autoptr(Budget) budget =
            budget_fork(whole->budget, number ? UNLIMITED_WORK : round * METER_LUMP, 0);
        Search own = *whole;
        own.budget = budget;
        double order = order_of(&own);
        cr_expect(number ? order > 8e47 && order < 9e47 : order == 1); /* 40! */
    }
}

Test(symmetry, threads_find_groups_side_by_side)
{
    g_autoptr(Network) network = copies_of_cycle(40, 3, 1, false);
    g_auto(Question) search = question_make(network, expr_deadlock(network->pool), 1);
    team_run("finder", 3, find_repeatedly, &search);
}

Test(symmetry, a_long_chain_without_any_takes_linear_work)
{
    uint64_t works[2];
    for (uint32_t i = 0; i < 2; i++) {
        g_autoptr(Network) network = copies_of_cycle(1, 1000 << 2 * i, 1, false);
        g_auto(Question) search = question_make(network, expr_deadlock(network->pool), 1);
        cr_expect_eq(order_of(&search), 1);
        works[i] = search.budget->work;
    }
    cr_expect_lt(works[1], 6 * works[0]);
}

Test(symmetry, a_search_for_another_goal_ignores_it)
{
    g_autofree char *text = fischer(3);
    g_autoptr(Model) model = ask_model(text);
    g_auto(Question) search = question_make(model->network, ask_query(model, "E<> false")->goal, 1);
    g_autoptr(Symmetry) symmetry = symmetry_find(&search);
    cr_assert_not_null(symmetry);
    search.symmetry = symmetry;
    for (int member = 1; member <= 2; member++) {
        g_autofree char *formula = g_strdup_printf("E<> P(%d).cs", member);
        search.goal = ask_query(model, formula)->goal;
        cr_expect_eq(question_answer(&search, search_breadth_first(&search)), ANSWER_REACHABLE);
    }
}

/* Two like chains, each of which ends in a pump for its own heap. */
Test(symmetry, a_census_gives_a_pump_in_the_original_names)
{
    enum {
        STAGES = 4,
    };
    g_autoptr(GString) text = g_string_new("PLACE start, heap0, heap1");
    for (int i = 0; i < 2 * STAGES; i++)
        g_string_append_printf(text, ", p%d", i);
    g_string_append(text, "; MARKING start: 1;");
    for (int i = 0; i < 2 * STAGES; i++) {
        if (i < 2)
            g_string_append_printf(text, "TRANSITION s%d CONSUME start; PRODUCE p%d;", i, i);
        g_string_append_printf(text, "TRANSITION t%d CONSUME p%d; PRODUCE ", i, i);
        if (i + 2 < 2 * STAGES)
            g_string_append_printf(text, "p%d;", i + 2);
        else
            g_string_append_printf(text, "p%d, heap%d;", i, i % 2);
    }
    g_autoptr(Model) model = ask_model(text->str);
    const Network *network = model->network;
    g_auto(Question) search = question_make(network, expr_constant(network->pool, 0), 1);
    g_autoptr(Symmetry) symmetry = symmetry_find(&search);
    cr_assert_not_null(symmetry);
    search.symmetry = symmetry;
    Census census = search_census(&search);
    g_autoptr(Path) path = census.finding.path;
    cr_assert_not_null(path);
    g_autofree int32_t *cells = search_follow(&search, path);
    cr_expect_gt(cells[1] + cells[2], 0);
    cr_expect_eq(cells[1] > 0, cells[1 + 2 * STAGES] > 0);
}

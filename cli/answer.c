#include "cli/answer.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    SHOWN_CHARACTERS = 160, /* of a formula that has a name */
};

static bool has_run_to_goal(const Answer *answer)
{
    return answer->evidence && answer->evidence->trace->path->end == PATH_TO_GOAL;
}

static bool is_shortest(const Answer *answer)
{
    return has_run_to_goal(answer) &&
           answer->solution->finding.lower_bound == path_length(answer->evidence->trace->path);
}

static bool has_values(const Answer *answer)
{
    return answer->question->query->term_count > 0 && answer->verdict == STATUS_SATISFIED;
}

static bool has_number(Extreme extreme)
{
    return extreme.kind == EXTREME_ATTAINED || extreme.kind == EXTREME_APPROACHED;
}

static json_t *integer_if(bool is_known, int64_t value)
{
    return is_known ? json_integer(value) : json_null();
}

static void add_values(const Answer *answer, json_t *object)
{
    static const char *const kinds[] = {[EXTREME_NONE] = "none",
                                        [EXTREME_ATTAINED] = "attained",
                                        [EXTREME_APPROACHED] = "approached",
                                        [EXTREME_UNBOUNDED] = "unbounded"};
    const Query *query = answer->question->query;
    g_autoptr(json_t) values = json_array();
    json_t *terms = json_array();
    for (uint32_t i = 0; i < query->term_count; i++) {
        Extreme extreme = answer->solution->extremes[i];
        json_t *value = integer_if(has_number(extreme), extreme.value);
        json_array_append(values, value);
        json_array_append_new(terms,
                              json_pack("{so so ss}", "term", json_text(query->term_texts[i]),
                                        "value", value, "kind", kinds[extreme.kind]));
    }
    json_object_set(object, "value", query->term_count == 1 ? json_array_get(values, 0) : values);
    json_object_set_new(object, "terms", terms);
}

json_t *question_to_json(const Question *question, const Job *job)
{
    json_t *object = json_pack("{so si so}", "model", json_text(job->model_path), "index",
                               (int)question->index, "query", json_text(question->query->text));
    if (question->query->name)
        json_object_set_new(object, "name", json_text(question->query->name));
    settings_add_to_json(job, object);
    return object;
}

void answer_print_json(const Answer *answer, const Job *job)
{
    const Solution *solution = answer->solution;
    const Finding *finding = &solution->finding;
    bool has_bound = has_run_to_goal(answer) || (answer->reason && !answer->solution->refusal);
    json_t *object = question_to_json(answer->question, job);
    json_object_update_new(
        object, json_pack("{ss ss* ss*}", "verdict", status_verdict(answer->verdict), "reason",
                          answer->reason, "unsupported", answer->solution->refusal));
    if (has_values(answer))
        add_values(answer, object);
    json_object_set_new(object, "method", json_text(solution->method));
    evidence_add_to_json(answer->evidence, object);
    json_object_update_new(
        object,
        json_pack("{sb so so sI sI sf sI}", "shortest", is_shortest(answer), "lower_bound",
                  integer_if(has_bound, finding->lower_bound), "initial_estimate",
                  integer_if(solution->initial_estimate >= 0, solution->initial_estimate),
                  "explored", (json_int_t)finding->explored, "stored", (json_int_t)finding->stored,
                  "seconds", answer->seconds, "peak_memory", (json_int_t)budget_peak_memory()));
    output_json(object);
}

void question_print(const Question *question, const Job *job)
{
    if (job->questions->len > 1)
        printf("%s%u. ", question->index > 1 ? "\n" : "", question->index);
    const Query *query = question->query;
    if (!query->name) {
        printf("%s\n", query->text);
        return;
    }
    g_autoptr(GString) name = g_string_new(NULL);
    text_append_printable(name, query->name);
    bool is_long = g_utf8_strlen(query->text, -1) > SHOWN_CHARACTERS;
    g_autofree char *start = g_utf8_substring(query->text, 0, is_long ? SHOWN_CHARACTERS : -1);
    printf("%s: %s%s\n", name->str, start, is_long ? "..." : "");
}

static void print_values(const Answer *answer)
{
    const Query *query = answer->question->query;
    for (uint32_t i = 0; i < query->term_count; i++) {
        Extreme extreme = answer->solution->extremes[i];
        printf("%s%s %s ", i ? ", " : "", query->kind == QUERY_SUPREMUM ? "sup" : "inf",
               query->term_texts[i]);
        if (has_number(extreme))
            printf("= %" PRId64 "%s", extreme.value,
                   extreme.kind == EXTREME_APPROACHED ? " (never attained)" : "");
        else
            printf("%s",
                   extreme.kind == EXTREME_NONE ? "has no state to range over" : "is unbounded");
    }
}

static void print_run(const Answer *answer)
{
    uint32_t length = path_length(answer->evidence->trace->path);
    uint32_t bound = answer->solution->finding.lower_bound;
    const char *event = !has_run_to_goal(answer)              ? "a fault occurs"
                        : answer->verdict == STATUS_SATISFIED ? "it holds"
                                                              : "it fails";
    if (length == 0) {
        printf("%s before any step", event);
        return;
    }
    printf("%s after %u step%s", event, length, plural(length));
    if (is_shortest(answer))
        printf(", and no run is shorter");
    else if (has_run_to_goal(answer) && bound > 1)
        printf("; the shortest run has at least %u", bound);
}

static void print_grounds(const Answer *answer)
{
    if (answer->solution->refusal)
        printf("unsupported: %s", answer->solution->refusal);
    else if (answer->reason)
        printf("%s", reason_explain(answer->reason));
    else if (answer->evidence)
        print_run(answer);
    else if (has_values(answer))
        print_values(answer);
    else
        printf("it holds in %s reachable state",
               answer->verdict == STATUS_SATISFIED ? "every" : "no");
}

void answer_print_text(const Answer *answer, const Job *job)
{
    const Evidence *evidence = answer->evidence;
    question_print(answer->question, job);
    if (evidence && (answer->verdict != STATUS_SATISFIED || job->questions->len == 1))
        evidence_print(evidence, job);
    output_coloured(answer->verdict, status_verdict(answer->verdict));
    printf(": ");
    print_grounds(answer);
    printf("\n");
    if (!answer->solution->method)
        return;
    const Finding *finding = &answer->solution->finding;
    printf("%s: %" PRIu64 " state%s explored, %" PRIu64 " stored", answer->solution->method,
           finding->explored, plural(finding->explored), finding->stored);
    output_costs(answer->seconds, budget_peak_memory());
    if (evidence && evidence->file)
        printf("the trace is saved in %s\n", evidence->file);
}

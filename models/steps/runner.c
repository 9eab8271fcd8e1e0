#include "models/steps/runner.h"

#include "models/steps/instruction.h"

enum {
    POLL_INTERVAL = 256,
};

void runner_init(Runner *runner, const Rules *rules)
{
    Machine *machine = machine_new(rules->program);
    *runner = (Runner){
        .rules = rules,
        .machine = machine,
        .context = {machine->temps, rules->layout->fields, NULL, machine, machine_set_clock}};
}

void runner_clear(Runner *runner)
{
    machine_free(runner->machine);
}

void runner_poll(Runner *runner, NativeUse use)
{
    const NativeCode *code = native_poll(runner->rules->native, use, runner->budget);
    runner->until_poll = code ? UINT32_MAX : POLL_INTERVAL;
    if (code) {
        runner->native = *code;
        runner->context.table = code->table;
    }
}

int32_t runner_run_native(Runner *runner, NativeRoutine *routine, Word *state)
{
    uint64_t outcome = routine(state, &runner->context);
    uint32_t failed = (uint32_t)(outcome >> 32);
    if (G_LIKELY(!failed)) {
        runner->machine->fault.check = NULL;
        return (int32_t)outcome;
    }
    const Instruction *check =
        &g_array_index(runner->rules->program->code, Instruction, failed - 1);
    runner->machine->fault = (Fault){check->check, (int32_t)outcome};
    return 0;
}

#include "search/blind/sweep/barrier.h"

enum {
    SPINS = 1 << 11, /* about as long as sleeping and waking take */
};

void barrier_init(Barrier *barrier, uint32_t size)
{
    *barrier = (Barrier){.size = size};
    g_mutex_init(&barrier->mutex);
    g_cond_init(&barrier->released);
}

void barrier_clear(Barrier *barrier)
{
    g_cond_clear(&barrier->released);
    g_mutex_clear(&barrier->mutex);
}

void barrier_await(Barrier *barrier, uint32_t round)
{
    for (uint32_t spin = 0; spin < SPINS; spin++) {
        if (barrier->round != round)
            return;
        spin_pause();
    }
    g_mutex_lock(&barrier->mutex);
    barrier->sleepers++;
    while (barrier->round == round)
        g_cond_wait(&barrier->released, &barrier->mutex);
    barrier->sleepers--;
    g_mutex_unlock(&barrier->mutex);
}

bool barrier_arrive(Barrier *barrier)
{
    uint32_t round = barrier->round;
    uint32_t size = barrier->size;
    if (++barrier->arrived == size)
        return true;
    barrier_await(barrier, round);
    return false;
}

void barrier_release(Barrier *barrier)
{
    barrier->arrived = 0;
    barrier->round++;
    if (barrier->sleepers > 0) {
        g_mutex_lock(&barrier->mutex);
        g_cond_broadcast(&barrier->released);
        g_mutex_unlock(&barrier->mutex);
    }
}

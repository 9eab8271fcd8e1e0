#include "search/post.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdatomic.h>

enum {
    PARCEL_SIZE = 8 << 10,
    CACHE_LINE_SIZE = 64,
    POLLS_BEFORE_SLEEP = 1 << 14,
};

typedef struct Parcel {
    struct Parcel *next;
    size_t size, capacity;
    char letters[]; /* each after its size; and then POST_SLACK */
} Parcel;

typedef struct {
    alignas(CACHE_LINE_SIZE) _Atomic(Parcel *) first;
    Parcel *last;
    atomic_bool is_idle; /* its thread waits, and it is empty */
    pthread_cond_t bell;
} Mailbox;

/* Everything is written under the lock; what is atomic is also read without it. These are not
 * GLib's locks, which ThreadSanitizer cannot see. */
struct Post {
    uint32_t threads;
    Mailbox *mailboxes;
    atomic_bool is_closed;

    alignas(CACHE_LINE_SIZE) pthread_mutex_t lock;
    uint32_t round;
    uint32_t idle_count;
    uint64_t level, next_level;
};

struct Courier {
    Post *post;
    Mailbox *mailbox;
    Parcel *unread;
    size_t read_size; /* of the first of those */
    Parcel *spare;
    Parcel *outgoing[]; /* by receiver; NULL if empty */
};

Post *post_new(uint32_t threads)
{
    Post *post = g_aligned_alloc0(1, sizeof(Post), CACHE_LINE_SIZE);
    post->threads = threads;
    post->next_level = NO_LATER_WORK;
    post->mailboxes = g_aligned_alloc0(threads, sizeof(Mailbox), CACHE_LINE_SIZE);
    pthread_mutex_init(&post->lock, NULL);
    for (uint32_t i = 0; i < threads; i++)
        pthread_cond_init(&post->mailboxes[i].bell, NULL);
    return post;
}

static void parcels_free(Parcel *parcel)
{
    for (Parcel *next; parcel; parcel = next) {
        next = parcel->next;
        g_free(parcel);
    }
}

void post_free(Post *post)
{
    for (uint32_t i = 0; i < post->threads; i++) {
        parcels_free(post->mailboxes[i].first);
        pthread_cond_destroy(&post->mailboxes[i].bell);
    }
    pthread_mutex_destroy(&post->lock);
    g_aligned_free(post->mailboxes);
    g_aligned_free(post);
}

static void wake(Post *post, Mailbox *mailbox)
{
    if (mailbox->is_idle) {
        mailbox->is_idle = false;
        post->idle_count--;
        pthread_cond_signal(&mailbox->bell);
    }
}

static void end_round(Post *post, bool is_last)
{
    if (is_last)
        post->is_closed = true;
    post->level = post->next_level;
    post->next_level = NO_LATER_WORK;
    post->round++;
    for (uint32_t i = 0; i < post->threads; i++)
        wake(post, &post->mailboxes[i]);
}

void post_close(Post *post)
{
    pthread_mutex_lock(&post->lock);
    end_round(post, true);
    pthread_mutex_unlock(&post->lock);
}

bool post_is_closed(Post *post)
{
    return atomic_load_explicit(&post->is_closed, memory_order_relaxed);
}

bool post_is_idle(Post *post, uint32_t thread)
{
    return atomic_load_explicit(&post->mailboxes[thread].is_idle, memory_order_relaxed);
}

Courier *courier_new(Post *post, uint32_t thread)
{
    Courier *courier = g_malloc0(sizeof(Courier) + post->threads * sizeof(Parcel *));
    courier->post = post;
    courier->mailbox = &post->mailboxes[thread];
    return courier;
}

void courier_free(Courier *courier)
{
    for (uint32_t i = 0; i < courier->post->threads; i++)
        g_free(courier->outgoing[i]);
    parcels_free(courier->unread);
    g_free(courier->spare);
    g_free(courier);
}

void courier_ship(Courier *courier, uint32_t receiver)
{
    Post *post = courier->post;
    Mailbox *mailbox = &post->mailboxes[receiver];
    Parcel *parcel = g_steal_pointer(&courier->outgoing[receiver]);
    if (!parcel)
        return;
    pthread_mutex_lock(&post->lock);
    if (mailbox->first)
        mailbox->last->next = parcel;
    else
        mailbox->first = parcel;
    mailbox->last = parcel;
    wake(post, mailbox);
    pthread_mutex_unlock(&post->lock);
}

static Parcel *empty_parcel(Courier *courier, size_t size)
{
    size_t capacity = MAX(size, PARCEL_SIZE);
    Parcel *parcel = courier->spare && courier->spare->capacity == capacity
                         ? g_steal_pointer(&courier->spare)
                         : g_malloc(sizeof(Parcel) + capacity + POST_SLACK);
    *parcel = (Parcel){.capacity = capacity};
    return parcel;
}

void *courier_send(Courier *courier, uint32_t receiver, size_t size)
{
    size_t needed = sizeof(uint64_t) + size;
    Parcel *parcel = courier->outgoing[receiver];
    if (!parcel || parcel->size + needed > parcel->capacity) {
        courier_ship(courier, receiver);
        parcel = courier->outgoing[receiver] = empty_parcel(courier, needed);
    }
    uint64_t *header = (uint64_t *)(parcel->letters + parcel->size);
    *header = size;
    parcel->size += needed;
    return header + 1;
}

static bool has_unread(Courier *courier)
{
    if (courier->unread && courier->read_size == courier->unread->size) {
        g_free(courier->spare);
        courier->spare = courier->unread;
        courier->unread = courier->unread->next;
        courier->read_size = 0;
    }
    if (!courier->unread && atomic_load_explicit(&courier->mailbox->first, memory_order_relaxed)) {
        pthread_mutex_lock(&courier->post->lock);
        courier->unread = atomic_exchange(&courier->mailbox->first, NULL);
        pthread_mutex_unlock(&courier->post->lock);
    }
    return courier->unread != NULL;
}

static Letter read_letter(Courier *courier)
{
    const uint64_t *header = (const uint64_t *)(courier->unread->letters + courier->read_size);
    courier->read_size += sizeof *header + *header;
    return (Letter){header + 1, *header};
}

uint32_t courier_receive(Courier *courier, Letter *letters, uint32_t most)
{
    if (!has_unread(courier))
        return 0;
    uint32_t count = 0;
    while (count < most && courier->read_size < courier->unread->size)
        letters[count++] = read_letter(courier);
    return count;
}

/* Mail mostly comes sooner than a sleeping thread could wake. */
static void doze(Post *post, Mailbox *mailbox)
{
    pthread_mutex_unlock(&post->lock);
    for (uint32_t polls = 0; polls < POLLS_BEFORE_SLEEP && mailbox->is_idle;)
        polls++;
    pthread_mutex_lock(&post->lock);
    while (mailbox->is_idle)
        pthread_cond_wait(&mailbox->bell, &post->lock);
}

Wake courier_wait(Courier *courier, uint64_t *level)
{
    Post *post = courier->post;
    for (uint32_t i = 0; i < post->threads; i++)
        courier_ship(courier, i);
    pthread_mutex_lock(&post->lock);
    uint32_t round = post->round;
    post->next_level = MIN(post->next_level, *level);
    if (!courier->mailbox->first && !post->is_closed) {
        courier->mailbox->is_idle = true;
        if (++post->idle_count == post->threads)
            end_round(post, post->next_level == NO_LATER_WORK);
        else
            doze(post, courier->mailbox);
    }
    Wake cause = post->is_closed ? WAKE_END : post->round != round ? WAKE_NEXT_ROUND : WAKE_MAIL;
    *level = post->level;
    pthread_mutex_unlock(&post->lock);
    return cause;
}

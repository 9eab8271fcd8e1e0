/* Carries visits from the threads that find them to the threads that store them, in parcels, and
 * notices when all threads are out of work. That ends a round. */
#pragma once

#include "search/timed/zone_store.h"

typedef enum {
    LETTER_VISIT,
    LETTER_LOOSE_VISIT, /* see `key_is_loose` */
    LETTER_LOAN,        /* a stored node for the receiver to expand; `parent` is its own name */
} LetterKind;

typedef struct {
    LetterKind kind;
    Visit visit;
} Letter;

typedef struct Post Post;

/* One thread's end of the post. It makes its own, so that its memory lies apart from the others'.
 */
typedef struct Courier Courier;

Post *post_new(uint32_t threads, uint32_t word_count);
void post_free(Post *post);

/* Ends the present round and all later ones at once. */
void post_close(Post *post);
bool post_is_closed(Post *post);

/* Whether the thread waits for mail. The answer may be out of date. */
bool post_is_idle(Post *post, uint32_t thread);

Courier *courier_new(Post *post, uint32_t thread);
void courier_free(Courier *courier);

/* Copies the letter. It leaves when its parcel is full or shipped, or when the sender waits. */
void courier_send(Courier *courier, uint32_t receiver, const Letter *letter);
void courier_ship(Courier *courier, uint32_t receiver);

/* Gives up to `most` letters that have arrived, and their number. They last until the next call. */
uint32_t courier_receive(Courier *courier, Letter *letters, uint32_t most);

typedef enum {
    WAKE_MAIL,
    WAKE_NEXT_ROUND, /* the round has ended, and some thread has work for the next */
    WAKE_END,
} Wake;

/* For a thread that has nothing to do in this round. */
Wake courier_wait(Courier *courier, bool has_later_work);

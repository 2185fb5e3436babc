/* rulepack's JSON protocol, for C and C++. docs/protocol.md lists the requests.
 *
 * Any thread may call any function. Calls on one server take turns, and separate servers run side by side. */

#ifndef RULEPACK_H
#define RULEPACK_H

/* Made by cbindgen from src/lib.rs. To update it, run `cbindgen --output include/rulepack.h` in crates/capi. */

#include <stdint.h>

/**
 * The version of the protocol that this header was made for.
 */
#define RULEPACK_PROTOCOL 1

/**
 * It was done.
 */
#define RULEPACK_OK 0

/**
 * The argument is null, was already released, or never came from this library. Nothing was done.
 */
#define RULEPACK_BAD_HANDLE 1

/**
 * A bug in rulepack.
 */
#define RULEPACK_INTERNAL 2

/**
 * A server, which holds packs, battles and day cares. It is never 0, and no number is used twice.
 */
typedef uint64_t RulepackServer;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The version of the protocol that the library speaks. Compare it with `RULEPACK_PROTOCOL`.
 */
uint32_t rulepack_protocol(void);

/**
 * Opens a server, to be released with `rulepack_close`. It gives 0 only after a bug in rulepack.
 */
RulepackServer rulepack_open(void);

/**
 * Answers one JSON request with one JSON response, both in UTF-8.
 *
 * The response is never null: a null or malformed request, or a closed server, gets one that has an `error`.
 * It stays valid, even after `rulepack_close`, until it is given to `rulepack_free`. Do not give it to `free`.
 *
 * # Safety
 *
 * `request` is null, or a string that ends in a zero byte and does not change during the call.
 */
const char *rulepack_call(RulepackServer server,
                          const char *request);

/**
 * Releases a response of `rulepack_call`. It gives `RULEPACK_OK`, or `RULEPACK_BAD_HANDLE` for any other pointer.
 *
 * Release each response once: a later one may have the same address.
 */
int32_t rulepack_free(const char *response);

/**
 * Closes a server and all that it holds. It gives `RULEPACK_OK`, or `RULEPACK_BAD_HANDLE` if it is not open.
 *
 * A call that is under way on another thread still finishes.
 */
int32_t rulepack_close(RulepackServer server);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RULEPACK_H */

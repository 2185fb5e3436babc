/* Plays a battle between two of a pack's trainers, and prints each event as a line of JSON.
 * After the second round it saves, closes everything, and goes on from the save in a new server.
 *
 *     cc battle.c -I crates/capi/include -L target/release -l rulepack_c -l cjson -o battle
 *     ./battle demo Sable Alder 7
 *
 * Any JSON library will do. This one is cJSON. */

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cjson/cJSON.h>

#include "rulepack.h"

enum { SAVE_AFTER_ROUND = 2, MAX_ROUNDS = 1000 };

static cJSON *field(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static double number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(field(object, key));
}

/* Sends a request and deletes it. Gives the result, which the caller deletes, or exits with the error's message. */
static cJSON *call(RulepackServer server, const char *op, cJSON *request) {
    cJSON_AddStringToObject(request, "op", op);
    char *sent = cJSON_PrintUnformatted(request);
    const char *received = rulepack_call(server, sent);
    cJSON *response = cJSON_Parse(received);
    rulepack_free(received);
    cJSON_free(sent);
    cJSON_Delete(request);

    cJSON *result = cJSON_DetachItemFromObjectCaseSensitive(response, "ok");
    if (result == NULL) {
        const char *message = cJSON_GetStringValue(field(field(response, "error"), "message"));
        fprintf(stderr, "%s: %s\n", op, message != NULL ? message : "out of memory");
        exit(EXIT_FAILURE);
    }
    cJSON_Delete(response);
    return result;
}

/* A request about the pack or the battle whose handle is in an earlier result. */
static cJSON *about(const cJSON *result, const char *handle) {
    cJSON *request = cJSON_CreateObject();
    cJSON_AddNumberToObject(request, handle, number(result, handle));
    return request;
}

/* Loads a pack, and gives a request about it. */
static cJSON *load(RulepackServer server, const char *source) {
    cJSON *request = cJSON_CreateObject();
    cJSON_AddStringToObject(request, "source", source);
    cJSON *loaded = call(server, "load", request);
    request = about(loaded, "pack");
    cJSON_Delete(loaded);
    return request;
}

/* Adds "sides": [{key: first}, {key: second}]. */
static void add_sides(cJSON *object, const char *key, const char *first, const char *second) {
    cJSON *sides = cJSON_AddArrayToObject(object, "sides");
    for (int at = 0; at < 2; at++) {
        cJSON *side = cJSON_CreateObject();
        cJSON_AddStringToObject(side, key, at == 0 ? first : second);
        cJSON_AddItemToArray(sides, side);
    }
}

static void print_events(const cJSON *step) {
    for (const cJSON *event = cJSON_GetArrayItem(field(step, "events"), 0); event != NULL; event = event->next) {
        char *line = cJSON_PrintUnformatted(event);
        puts(line != NULL ? line : "null");
        cJSON_free(line);
    }
}

static bool is_over(const cJSON *step) {
    return field(field(step, "next"), "outcome") != NULL || number(step, "round") >= MAX_ROUNDS;
}

/* Plays on from a step, which it deletes, until the battle is over or has reached a round. Gives the last step. */
static cJSON *play(RulepackServer server, cJSON *step, int last_round) {
    print_events(step);
    while (!is_over(step) && number(step, "round") < last_round) {
        /* For a player, a side is {"choices": [...]} with one from the `choices` request for each slot. */
        cJSON *request = about(step, "battle");
        add_sides(request, "policy", "trainer", "random");
        cJSON_Delete(step);
        step = call(server, "choose", request);
        print_events(step);
    }
    return step;
}

int main(int argc, char **argv) {
    if (argc != 5 || argv[4][0] == '\0' || strspn(argv[4], "0123456789") != strlen(argv[4])) {
        fputs("usage: battle PACK TRAINER TRAINER SEED\n", stderr);
        return EXIT_FAILURE;
    }
    RulepackServer server = rulepack_open();
    cJSON *request = load(server, argv[1]);
    cJSON_AddRawToObject(request, "seed", argv[4]); /* As written, since a double would round a large one. */
    add_sides(cJSON_AddObjectToObject(request, "setup"), "trainer", argv[2], argv[3]);
    cJSON *step = play(server, call(server, "start", request), SAVE_AFTER_ROUND);

    /* A save is a string. A game would keep it in its own save file. */
    cJSON *saved = call(server, "save", about(step, "battle"));
    fprintf(stderr, "saved after round %.0f\n", number(step, "round"));
    cJSON_Delete(step);
    rulepack_close(server);

    server = rulepack_open();
    request = load(server, argv[1]);
    cJSON_AddStringToObject(request, "save", cJSON_GetStringValue(field(saved, "save")));
    cJSON_Delete(saved);
    step = play(server, call(server, "restore", request), MAX_ROUNDS);
    fprintf(stderr, "ended after round %.0f\n", number(step, "round"));
    cJSON_Delete(step);
    rulepack_close(server);
    return EXIT_SUCCESS;
}

// A libnvidia-ml.so.1 with the cards GPU-0 and GPU-1. Card N draws 100 * (N + 1) W and is at
// 50 + N degrees. GPUVET_NVML lists what is wrong with card 1:
//
// - hot, memory_heat, slowdown, blips (of slowdown, in every other reading);
// - errors, lost, absent, bare (no sensor but its clocks), busy (with two processes);
// - exclusive (its compute mode);
// - volta (it has retired pages, one of them pending), reset (the driver asks for one);
// - for its NVLinks: noisy, newer (Blackwell's counters), refused (no counters), unlinked.
//
// The words no_driver and old_driver apply to both cards. Errors come, and a card is lost, at the
// first wait for events, which follows the first reading of the counters.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    OK,
    NOT_SUPPORTED = 3,
    NO_PERMISSION = 4,
    NOT_FOUND = 6,
    INSUFFICIENT_SIZE = 7,
    NO_DRIVER = 9,
    TIMEOUT = 10,
    NO_FUNCTION = 13,
    LOST = 15,
    WRONG_VERSION = 25,
};

typedef unsigned long long Wide;

typedef struct {
    unsigned number;
    bool was_awaited;
    int throttle_readings;
} FakeGpu;

typedef struct {
    FakeGpu *card;
} Events;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static bool is_set(const char *word) {
    const char *words = getenv("GPUVET_NVML");
    return words && strstr(words, word);
}

static bool has_fault(const FakeGpu *card, const char *word) {
    return card->number == 1 && is_set(word);
}

static int status_of(const FakeGpu *card) {
    return has_fault(card, "lost") && card->was_awaited ? LOST
           : has_fault(card, "bare")                    ? NOT_SUPPORTED
                                                        : OK;
}

#define ANSWER(value) return status_of(card) ? status_of(card) : (*answer = (value), OK)

int nvmlInit_v2(void) {
    return is_set("no_driver") ? NO_DRIVER : OK;
}

int nvmlShutdown(void) {
    return OK;
}

int nvmlDeviceGetCount_v2(unsigned *count) {
    *count = 2;
    return OK;
}

// In the other order than the back end's, and only by UUID.
int nvmlDeviceGetHandleByUUID(const char *uuid, FakeGpu **card) {
    static FakeGpu cards[] = {{1}, {0}};
    *card = &cards[strcmp(uuid, "GPU-1") != 0];
    return has_fault(*card, "absent") ? NOT_FOUND : OK;
}

int nvmlDeviceGetSerial(const FakeGpu *card, char *text, unsigned size) {
    snprintf(text, size, "serial-%u", card->number);
    return status_of(card);
}

int nvmlDeviceGetComputeRunningProcesses_v3(const FakeGpu *card, unsigned *count,
                                            const void *list) {
    *count = has_fault(card, "busy") ? 2 : 0;
    return *count && !list ? INSUFFICIENT_SIZE : OK;
}

int nvmlDeviceGetClockInfo(const FakeGpu *card, int which, unsigned *answer) {
    *answer = which == 2 ? 3000 : has_fault(card, "hot") ? 900 : 1800;
    return status_of(card) == LOST ? LOST : OK;
}

int nvmlDeviceGetBoardPartNumber(const FakeGpu *card, char *text, unsigned size) {
    snprintf(text, size, "699-21010-0200-600");
    return status_of(card);
}

int nvmlDeviceGetModuleId(const FakeGpu *card, unsigned *answer) {
    ANSWER(card->number + 3);
}

// The total, free and used bytes.
int nvmlDeviceGetMemoryInfo(const FakeGpu *card, Wide *memory) {
    memory[1] = 832 << 20;
    return status_of(card);
}

static unsigned celsius_of(const FakeGpu *card) {
    return card->number + (has_fault(card, "hot") ? 90 : 50);
}

// The two deprecated calls work only in an old driver, so that the tests show which are used.
int nvmlDeviceGetTemperature(const FakeGpu *card, int sensor, unsigned *answer) {
    if (!is_set("old_driver") || sensor != 0)
        return NO_FUNCTION;
    ANSWER(celsius_of(card));
}

// The structure is a version, a sensor and the answer.
int nvmlDeviceGetTemperatureV(const FakeGpu *card, unsigned *temperature) {
    unsigned *answer = &temperature[2];
    if (is_set("old_driver") || temperature[0] != 0x0100000c || temperature[1] != 0)
        return is_set("old_driver") ? NO_FUNCTION : WRONG_VERSION;
    ANSWER(celsius_of(card));
}

int nvmlDeviceGetTemperatureThreshold(const FakeGpu *card, int which, unsigned *answer) {
    ANSWER(which == 2 ? 95 : 87);
}

int nvmlDeviceGetTotalEnergyConsumption(const FakeGpu *card, Wide *answer) {
    ANSWER((Wide)(now() * 10) * 10000 * (card->number + 1));
}

static int read_throttles(FakeGpu *card, Wide *answer) {
    const bool is_slowed = has_fault(card, "slowdown") ||
                           (has_fault(card, "blips") && card->throttle_readings++ % 2 == 0);
    ANSWER(has_fault(card, "hot") ? 0x21 : is_slowed ? 0x9 : 0x1);
}

int nvmlDeviceGetCurrentClocksThrottleReasons(FakeGpu *card, Wide *answer) {
    return is_set("old_driver") ? read_throttles(card, answer) : NO_FUNCTION;
}

int nvmlDeviceGetCurrentClocksEventReasons(FakeGpu *card, Wide *answer) {
    return is_set("old_driver") ? NO_FUNCTION : read_throttles(card, answer);
}

int nvmlDeviceGetTotalEccErrors(const FakeGpu *card, int kind, int since, Wide *answer) {
    ANSWER(kind == 0 ? 40 + since + (has_fault(card, "errors") && card->was_awaited ? 3 : 0) : 0);
}

int nvmlDeviceGetPcieReplayCounter(const FakeGpu *card, unsigned *answer) {
    ANSWER(7);
}

int nvmlDeviceGetEnforcedPowerLimit(const FakeGpu *card, unsigned *answer) {
    ANSWER(300000);
}

int nvmlDeviceGetComputeMode(const FakeGpu *card, unsigned *answer) {
    ANSWER(has_fault(card, "exclusive") ? 3 : 0);
}

int nvmlDeviceGetEccMode(const FakeGpu *card, unsigned *answer, unsigned *pending) {
    *pending = 0;
    ANSWER(1);
}

int nvmlDeviceGetNvLinkState(const FakeGpu *card, unsigned link, unsigned *answer) {
    if (link >= 4 || has_fault(card, "unlinked"))
        return NOT_SUPPORTED;
    ANSWER(link != card->number && !(link == 3 && has_fault(card, "noisy") && card->was_awaited));
}

typedef struct {
    unsigned field, link;
    long long timestamp, latency;
    int type, status;
    Wide value;
} FieldValue;

// Returns false if the field is one of a link.
static bool read_card_field(const FakeGpu *card, FieldValue *value) {
    enum { SINGLE_BIT = 29, DOUBLE_BIT, PENDING, MEMORY_CELSIUS = 82, RECOVERY_ACTION = 230 };
    const unsigned field = value->field;
    const bool is_of_pages = field >= SINGLE_BIT && field <= PENDING;
    value->type = 1;
    value->status = is_of_pages && !has_fault(card, "volta") ? NOT_SUPPORTED : status_of(card);
    value->value = field == MEMORY_CELSIUS
                       ? card->number + (has_fault(card, "memory_heat") ? 92 : 60)
                   : field == RECOVERY_ACTION ? has_fault(card, "reset")
                   : field == SINGLE_BIT      ? 2
                                              : 1;
    return is_of_pages || field == MEMORY_CELSIUS || field == RECOVERY_ACTION;
}

// Only link 2 has new errors. A speed has 32 bits, and the rest of its union is not cleared.
static int read_link_fields(const FakeGpu *card, int count, FieldValue *values) {
    enum { REPLAY = 161, RECOVERY, CRC, SPEED, RECEIVE_ERRORS = 208, RECOVERY_EVENTS = 215 };
    enum { NARROW = 1, WIDE = 3 };
    if (has_fault(card, "unlinked"))
        abort();
    if (has_fault(card, "refused"))
        return NO_PERMISSION;
    for (FieldValue *value = values; value < values + count; value++) {
        const unsigned field = value->field;
        const bool is_known = has_fault(card, "newer")
                                  ? field == RECEIVE_ERRORS || field == RECOVERY_EVENTS
                                  : field >= REPLAY && field <= CRC;
        const bool has_risen = value->link == 2 && has_fault(card, "noisy") && card->was_awaited;
        const Wide rise = field == REPLAY ? 5 : field == CRC || field == RECEIVE_ERRORS ? 700 : 1;
        value->status = is_known || field == SPEED ? status_of(card) : NOT_SUPPORTED;
        value->type = field == SPEED ? NARROW : WIDE;
        value->value = field == SPEED ? 0xffffffff00000000 | 25000 : 11 + (has_risen ? rise : 0);
    }
    return OK;
}

int nvmlDeviceGetFieldValues(const FakeGpu *card, int count, FieldValue *values) {
    return count == 1 && read_card_field(card, values) ? OK : read_link_fields(card, count, values);
}

int nvmlDeviceGetRemappedRows(const FakeGpu *card, unsigned *answer, unsigned *uncorrected,
                              unsigned *is_pending, unsigned *has_failed) {
    *uncorrected = *is_pending = has_fault(card, "errors");
    *has_failed = 0;
    if (has_fault(card, "volta"))
        return NOT_SUPPORTED;
    ANSWER(0);
}

int nvmlEventSetCreate(Events **events) {
    *events = calloc(1, sizeof **events);
    return OK;
}

int nvmlEventSetFree(Events *events) {
    free(events);
    return OK;
}

int nvmlDeviceRegisterEvents(FakeGpu *card, Wide types, Events *events) {
    events->card = card;
    return types == 8 ? status_of(card) : NOT_SUPPORTED;
}

// An event is a card, a type and its data.
int nvmlEventSetWait_v2(const Events *events, Wide *event, unsigned milliseconds) {
    FakeGpu *card = events->card;
    const bool is_first = !card->was_awaited;
    card->was_awaited = true;
    if (is_set("lost")) // whichever card the events are of
        return LOST;
    if (milliseconds > 0 || !has_fault(card, "errors") || !is_first)
        return TIMEOUT;
    event[2] = 48;
    return OK;
}

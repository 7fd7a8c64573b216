#include "run/collective_steps.h"

// A member passes one segment of a broadcast on while it receives the next.
enum { SEGMENT_BYTES = 1 << 20 };

typedef struct {
    size_t offset, bytes;
} Range;

static int around(const Collective *collective, int position) {
    return (position + 2 * collective->members) % collective->members;
}

// The larger array is split into a chunk for each member. Only all_reduce's chunks can differ.
static Range chunk(const Collective *collective, int position) {
    const size_t width = real_size(collective->precision), members = (size_t)collective->members;
    const size_t count = collective_size(collective) / width;
    const size_t index = (size_t)around(collective, position);
    const size_t first = index * count / members, end = (index + 1) * count / members;
    return (Range){first * width, (end - first) * width};
}

static Range segment(const Collective *collective, int number) {
    const size_t offset = (size_t)MAX(number, 0) * SEGMENT_BYTES, size = collective->part_bytes;
    return number >= 0 && offset < size ? (Range){offset, MIN(SEGMENT_BYTES, size - offset)}
                                        : (Range){0};
}

// After the last step, each member holds the whole sum of its own chunk. reduce_scatter keeps its
// sums in rotated order, so that the member's own chunk ends up at the start of the output.
static CollectiveStep reduce_step(const Collective *collective, MemberArrays own, int number) {
    const int rotation = collective->operation == REDUCE_SCATTER ? own.member : 0;
    const int sent = own.member - number - 1, received = sent - 1;
    return (CollectiveStep){.send = {around(collective, own.member + 1),
                                     number == 0
                                         ? own.input + chunk(collective, sent).offset
                                         : own.output + chunk(collective, sent - rotation).offset,
                                     chunk(collective, sent).bytes},
                            .receive = {around(collective, own.member - 1),
                                        own.output + chunk(collective, received - rotation).offset,
                                        chunk(collective, received).bytes,
                                        own.input + chunk(collective, received).offset}};
}

static CollectiveStep gather_step(const Collective *collective, MemberArrays own, int number) {
    const Range sent = chunk(collective, own.member - number);
    const Range received = chunk(collective, own.member - number - 1);
    const bool sends_input = collective->operation == ALL_GATHER && number == 0;
    return (CollectiveStep){
        .copy = {own.output + sent.offset, own.input, sends_input ? sent.bytes : 0},
        .send = {around(collective, own.member + 1),
                 sends_input ? own.input : own.output + sent.offset, sent.bytes},
        .receive = {around(collective, own.member - 1), own.output + received.offset,
                    received.bytes}};
}

static CollectiveStep all_to_all_step(const Collective *collective, MemberArrays own, int number) {
    const int to = around(collective, own.member + number + 1);
    const int from = around(collective, own.member - number - 1);
    const size_t kept = chunk(collective, own.member).offset, bytes = collective->part_bytes;
    return (CollectiveStep){.copy = {own.output + kept, own.input + kept, number == 0 ? bytes : 0},
                            .send = {to, own.input + chunk(collective, to).offset, bytes},
                            .receive = {from, own.output + chunk(collective, from).offset, bytes}};
}

static CollectiveStep broadcast_step(const Collective *collective, MemberArrays own, int number) {
    const Range now = segment(collective, number), before = segment(collective, number - 1);
    if (own.member == 0)
        return (CollectiveStep){
            .copy = {own.output + before.offset, own.input + before.offset, before.bytes},
            .send = {1, own.input + now.offset, now.bytes}};
    const bool is_last = own.member + 1 == collective->members;
    return (CollectiveStep){
        .send = {own.member + 1, own.output + before.offset, is_last ? 0 : before.bytes},
        .receive = {own.member - 1, own.output + now.offset, now.bytes}};
}

int collective_step_count(const Collective *collective) {
    if (collective->operation == BROADCAST)
        return (int)((collective->part_bytes + SEGMENT_BYTES - 1) / SEGMENT_BYTES) + 1;
    return (collective->operation == ALL_REDUCE ? 2 : 1) * (collective->members - 1);
}

CollectiveStep collective_step(const Collective *collective, MemberArrays arrays, int number) {
    const int lap = collective->members - 1;
    switch (collective->operation) {
    case ALL_REDUCE:
        return number < lap ? reduce_step(collective, arrays, number)
                            : gather_step(collective, arrays, number - lap);
    case REDUCE_SCATTER:
        return reduce_step(collective, arrays, number);
    case ALL_GATHER:
        return gather_step(collective, arrays, number);
    case ALL_TO_ALL:
        return all_to_all_step(collective, arrays, number);
    default:
        return broadcast_step(collective, arrays, number);
    }
}
